package model

import (
	"math/rand/v2"
	"slices"
	"strings"

	"mixwell/internal/words"
	"mixwell/sampler/graph"
	"mixwell/sampler/syntax"
	"mixwell/sampler/target"
)

// replicateSuffix makes the name of new data from that of an observation, as in y_rep.
const replicateSuffix = "_rep"

// observation is a ~ line with data on its left.
type observation struct {
	name      string // the left side, as it was written
	data      []float64
	replicate value // new data, drawn from the line's distribution
}

// observe records a ~ line with data on its left, given its arguments on their links' scales.
func (c *compiler) observe(s syntax.Statement, d *distribution, args []*graph.Node) {
	d.x().origin.markObserved()
	c.addLaw(c.lawOfFamily(d.family, s.Left, s.Right))
	c.observations = append(c.observations, observation{
		name:      s.LeftText,
		data:      d.x().Values(),
		replicate: value{Node: c.Draw(len(c.observations), d.family, args...), layout: d.layout},
	})
}

// replicatedBy returns the observations that a name such as y_rep could be the replicate of.
func (c *compiler) replicatedBy(name string) []observation {
	observed, hasSuffix := strings.CutSuffix(name, replicateSuffix)
	isOther := func(o observation) bool { return !hasSuffix || o.name != observed }
	return slices.DeleteFunc(slices.Clone(c.observations), isOther)
}

func (c *compiler) isReplicate(name string) bool { return len(c.replicatedBy(name)) > 0 }

func (c *compiler) replicate(name *syntax.Node) value {
	observations := c.replicatedBy(name.Text)
	if len(observations) > 1 {
		return c.fail(name.Errorf("%s is on the left of %d ~ lines, so it has no one replicate",
			observations[0].name, len(observations)))
	}
	return observations[0].replicate
}

// problemObservations ends a pass over the target's own variables.
func (c *compiler) problemObservations() []target.Observation {
	inputs := len(c.variables)
	var observations []target.Observation
	for _, o := range c.observations {
		newReplicator := func(random *rand.Rand) func(x []float64) []float64 {
			program := graph.NewProgram(inputs, o.replicate.Node)
			machine := program.NewMachine(func(int) *rand.Rand { return random })
			return func(x []float64) []float64 {
				machine.Evaluate(x)
				return machine.Result(0)
			}
		}
		observations = append(observations, target.Observation{
			Name:          words.Plain(o.name),
			Values:        o.data,
			NewReplicator: newReplicator,
		})
	}
	return observations
}
