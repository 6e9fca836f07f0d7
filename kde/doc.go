// Package kde estimates a density from draws with a Gaussian kernel.
//
// A [Stream] takes draws one at a time in fixed memory, and [Fit] takes them all
// at once. Both give an [Estimate].
//
// The default rule, [Auto], is made for Markov chains:
//
//   - It counts effective draws, not rows.
//   - It takes its scale from the density's curvature, so separate modes stay sharp.
//   - It widens the kernel where draws are sparse, so heavy tails stay smooth.
//   - It corrects for bounds with a linear boundary kernel.
//   - Where no bound is given, it looks for a hard edge in the draws.
package kde
