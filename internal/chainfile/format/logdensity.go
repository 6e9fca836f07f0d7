package format

import "regexp"

// usualLogDensity matches what people call a log posterior, likelihood or prior, in a file of any
// format: lp__, PyMC's lp, emcee's log_prob, brms's lprior, log_lik[3], BUGS's deviance, NumPyro's
// potential_energy and so on.
var usualLogDensity = regexp.MustCompile(`(?i)^(` +
	`lp|lp__|lprior|deviance|potential_energy|posterior|likelihood|prior|` +
	`(minus|neg)?[_. ]?(log|ln)[_. ]?` +
	`(l|lik|like|likelihood|prior|prob|probability|post|posterior|density|joint)s?|(log|ln)p` +
	`)(\[.*\])?$`)

// IsLogDensity reports whether a variable is the log posterior or a part of it, and so is not
// a parameter.
func (c *Columns) IsLogDensity(name string) bool {
	isWritersOwn := c.LogDensities != nil && c.LogDensities.MatchString(name)
	return isWritersOwn || usualLogDensity.MatchString(name)
}
