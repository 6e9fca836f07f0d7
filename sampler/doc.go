// Package sampler draws from a probability density by Markov chain Monte Carlo.
//
// A [Target] is a log density, a [Kernel] makes one transition and reports what
// it did, and a [Chain] applies a kernel over and over, tuning it in warm-up.
// [Algorithms] lists the kernels. [MCMC] is the shortest way in.
//
// A chain is a pure function of its target and its [Config]: how its draws are
// split over calls, and whether anyone watches them, never changes one.
//
// Each sampler has a file of its own, which opens with the steps of its algorithm.
// Read metropolis.go first.
package sampler
