// Package diag tells how far Markov chains can be trusted.
//
// R-hat, effective sample size (ESS) and Monte Carlo standard error (MCSE) are
// those of Vehtari, Gelman, Simpson, Carpenter and Bürkner (2021), "Rank-
// normalization, folding, and localization", as R's posterior package computes
// them. A figure that is undefined is NaN. [Judge] puts the figures into words.
package diag
