package target

import (
	"slices"

	"mixwell/sampler"
)

// builtin has the methods that all of the gallery's targets share.
type builtin struct {
	support []sampler.Interval
	truth   []*Marginal // set by newProblem
}

// builtinTarget is a target that embeds a builtin.
type builtinTarget interface {
	sampler.Target
	sampler.Drawer
	keepTruth(truth []*Marginal)
}

// unbounded returns the common part of a target whose variables may take any real values.
func unbounded(dim int) builtin {
	return builtin{support: slices.Repeat([]sampler.Interval{sampler.RealLine()}, dim)}
}

func (b *builtin) Support() []sampler.Interval { return b.support }

// Explain never reports an error, because a built-in density is NaN only by overflow.
func (*builtin) Explain([]float64) error { return nil }

// newProblem returns the problem of sampling t, given the true marginal of each variable. All
// chains use the same t, so evaluating it must not change it.
func newProblem(t builtinTarget, truth ...*Marginal) *Problem {
	t.keepTruth(truth)
	return &Problem{
		Names:   variableNames(len(truth)),
		Support: t.Support(),
		New:     func() sampler.Target { return t },
		Truth:   truth,
	}
}

func variableNames(dim int) []string {
	if dim > 2 {
		return Indexed("x", dim)
	}
	return []string{"x", "y"}[:dim]
}
