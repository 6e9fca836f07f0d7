package graph

import (
	"math/rand/v2"

	"mixwell/sampler/dist"
)

// draw is an operation that makes random values of a family. It has the arguments of a density,
// and takes only its shape from the first.
type draw struct {
	density
	stream int
}

// Draw returns random values in place of x, the first of the arguments of a [Builder.Density].
// They are new at each evaluation, and have no derivatives.
// The stream says which of a machine's sources of random numbers they come from.
func (b *Builder) Draw(stream int, family *dist.Family, args ...*Node) *Node {
	shape, width := b.shapeOfTerms(family, args)
	op := draw{density: density{family: family, terms: shape.Size(), width: width}, stream: stream}
	if family.Variate.Vector {
		shape = args[0].Shape
	}
	// Two draws from one distribution differ, so this node is neither shared nor worked out now.
	n := b.newNode(shape)
	n.op = op
	n.args = args
	n.span = wholeLine
	switch family.Variate.Link {
	case dist.LogLink:
		return b.Exp(n)
	case dist.LogitLink:
		return b.InvLogit(n)
	}
	return n
}

func (d draw) bound(s *intervalStep) {
	for i := range s.out {
		s.out[i] = wholeLine
	}
}

func (d draw) newStep(memory binding) step {
	s := &drawStep{family: d.family, pass: d.newPass(memory.args), random: memory.random(d.stream)}
	s.pass.Out = memory.out.values
	return s
}

type drawStep struct {
	family *dist.Family
	pass   dist.Pass
	random *rand.Rand
}

func (s *drawStep) forward(bool) { s.family.Draw(s.random, &s.pass) }
func (s *drawStep) backward()    {}
