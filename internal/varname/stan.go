package varname

import (
	"regexp"
	"strings"
)

var (
	// stanIndices matches the .1.2 in a.1.2, and what may follow such indices.
	stanIndices = regexp.MustCompile(`((?:\.\d+)+)(:|\.real$|\.imag$|$)`)
	// stanTupleMember matches the :2 in t:2.
	stanTupleMember = regexp.MustCompile(`:(\d+)`)
)

// FromStan turns a heading in Stan's CSV into the name in its program. a.1.2 is a[1,2], the
// complex v.1.real is v[1].real, and t.1:2.3, from an array of tuples, is t[1].2[3].
// A heading with brackets is a name already, and any dots in it belong to a label.
func FromStan(heading string) string {
	if strings.Contains(heading, "[") {
		return heading
	}
	name := stanIndices.ReplaceAllStringFunc(heading, func(part string) string {
		match := stanIndices.FindStringSubmatch(part)
		indices := strings.TrimPrefix(match[1], ".")
		suffix := match[2]
		return "[" + strings.ReplaceAll(indices, ".", ",") + "]" + suffix
	})
	return stanTupleMember.ReplaceAllString(name, ".$1")
}
