package varname

import "regexp"

// replicateName needs an index, since a scalar such as sigma_rep is more likely a parameter.
// So is theta_tilde, though y_tilde is not.
var replicateName = regexp.MustCompile(
	`(?i)^(y[_.]?(rep|pred|sim|new|hat|tilde)|[^[]+[_.](rep|pred|sim|new|ppc))\[`)

// IsReplicate reports whether a variable is named as replicated or predicted data usually are.
func IsReplicate(name string) bool { return replicateName.MatchString(name) }
