// Package diag tells how far Markov chains can be trusted.
//
// R-hat, effective sample size (ESS) and Monte Carlo standard error (MCSE) are
// those of Vehtari, Gelman, Simpson, Carpenter and Bürkner (2021), "Rank-
// normalization, folding, and localization", as R's posterior package computes
// them. [Workspace.Summarise] computes them for one variable, and [Judge] puts
// the figures of all variables into words. A figure that is undefined is NaN.
package diag
