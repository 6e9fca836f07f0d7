package model

import (
	"math"
	"slices"
	"strings"

	"mixwell/internal/suggest"
	"mixwell/sampler"
	"mixwell/sampler/dist"
	"mixwell/sampler/graph"
	"mixwell/sampler/syntax"
)

// distribution is a family with its arguments: x, and then the parameters.
type distribution struct {
	family    *dist.Family
	args      []value
	positions []syntax.Position // of each argument
	position  syntax.Position   // of the family's name
	layout                      // of its terms
}

func (d *distribution) x() value { return d.args[0] }

// sampleStatement compiles left ~ right, which adds a distribution's log density to the model's.
func (c *compiler) sampleStatement(s syntax.Statement) {
	family, err := familyAfterTilde(s.Right)
	if err != nil {
		c.Fail(err)
		return
	}
	d := c.distribution(family, s.Left, s.Right)
	if c.Err() != nil {
		return
	}
	args := c.onLinks(d)
	terms := c.Density(family, graph.LogDensity, args...)
	t := term{node: c.Sum(terms), origin: joinOrigins(d.args...)}
	elements := c.elementsOf[d.x().Node]
	c.Position = s.Left.Position
	switch {
	case d.x().IsConstant():
		t.observed = true
		c.checkData(d)
		c.observe(s, d, args)
	case elements == nil:
		c.Failf("the left of ~ must be a parameter or data: a function of a parameter " +
			"needs a Jacobian, so write its term with logp += and _lpdf")
	default:
		t.prior = &priorLine{distribution: d, params: args[1:], elements: elements}
		if c.kind == schemaPass {
			c.recordPrior(t.prior, family.Variate.Vector || terms.Size() == len(elements))
		}
	}
	if t.node.IsConstant() && math.IsNaN(t.node.Values()[0]) {
		c.Fail(d.position.Errorf("this has no value, whatever the parameters"))
	}
	c.terms = append(c.terms, t)
}

func familyName(family *dist.Family) string { return family.Name }

func paramNames(family *dist.Family) []string {
	return suggest.Names(family.Params, func(p dist.Argument) string { return p.Name })
}

// findFamily returns the family of exactly that name, or nil if there is none.
func findFamily(name string) *dist.Family {
	i := slices.IndexFunc(dist.Families, func(f *dist.Family) bool { return f.Name == name })
	if i < 0 {
		return nil
	}
	return dist.Families[i]
}

func familyAfterTilde(call *syntax.Node) (*dist.Family, error) {
	if call.Kind != syntax.Call {
		return nil, call.Errorf("after ~ comes a distribution, such as normal(0, 1)")
	}
	family, err := suggest.Find("distribution", call.Text, dist.Families, familyName)
	if err == nil {
		return family, nil
	}
	if advice := adviceOnForeign(call.Text); advice != "" {
		return nil, call.Errorf("unknown distribution %q: %s", call.Text, advice)
	}
	return nil, call.Errorf("%v", err)
}

// distribution compiles x and the arguments of a call that gives a family's parameters.
func (c *compiler) distribution(family *dist.Family, x, call *syntax.Node) *distribution {
	names := paramNames(family)
	trees, err := call.Arguments(names)
	if missing := slices.Index(trees, nil); missing >= 0 {
		err = call.Errorf("%s is missing: %s takes %s",
			names[missing], family.Name, strings.Join(names, ", "))
	}
	if err != nil {
		c.Fail(err)
		return nil
	}
	d := &distribution{family: family, position: call.Position}
	d.args = []value{c.exprOrText(x)}
	d.positions = []syntax.Position{x.Position}
	for k, tree := range trees {
		param := c.expr(tree)
		c.checkParameter(tree.Position, family.Params[k], param)
		d.args = append(d.args, param)
		d.positions = append(d.positions, tree.Position)
	}
	c.Position = x.Position
	c.prepareVariate(d)
	c.Position = call.Position
	c.matchTerms(d)
	return d
}

// prepareVariate checks that x is the kind of thing that the family is for.
func (c *compiler) prepareVariate(d *distribution) {
	x := &d.args[0]
	if d.family == dist.Categorical && x.IsConstant() && c.Err() == nil {
		// Its x is an index of its chances, so it may be text.
		chances := d.args[1]
		categories := axis{of: chances, isColumns: chances.IsMatrix()}
		if x.text != nil || c.labelsOf(categories) != nil {
			x.Node = c.codes(c.positionsAlong(categories, *x))
			x.text = nil
		}
	}
	if d.family == dist.OrderedLogistic && x.text != nil {
		c.Failf(`text has no order: number it, as in 1 + (y == "mid") + 2*(y == "high")`)
	}
	*x = c.asNumbers(*x)
	if d.family.Discrete && !x.IsConstant() {
		c.Failf("%s is for counts in the data: a parameter is continuous. "+
			"To sum over two cases, use log_mix", d.family.Name)
	}
}

// matchTerms matches up the rows of the arguments that have a value for each term.
func (c *compiler) matchTerms(d *distribution) {
	if d.family.Variate.Vector {
		d.layout = c.matchRows(d.args)
		d.args[1].Node = c.Broadcast(d.args[1].Node, c.CommonShape(nodesOf(d.args)...))
		if d.x().Size() < 2 || d.x().IsMatrix() {
			c.Failf("%s is for one vector of two or more shares", d.family.Name)
		}
		return
	}
	// Only the last parameter of a family is ever a vector.
	perTerm := d.args
	last := len(d.args) - 1
	if d.family.Params[last-1].Vector && !d.args[last].IsMatrix() {
		perTerm = d.args[:last]
	}
	d.layout = c.matchRows(perTerm)
	if d.x().IsMatrix() {
		c.spreadOverColumns(perTerm)
	}
}

// onLinks returns the arguments on the scales that the family takes them on.
func (c *compiler) onLinks(d *distribution) []*graph.Node {
	var args []*graph.Node
	for k, arg := range d.args {
		about := d.family.Argument(k)
		outside := "is negative"
		if about.Link == dist.LogitLink {
			outside = "is outside 0 to 1"
		}
		c.Position = d.positions[k]
		domainError := "the " + about.Name + " of " + d.family.Name + " " + outside
		args = append(args, c.ToLink(about.Link, arg.Node, domainError))
	}
	c.Position = d.position
	return args
}

// supportOf returns the values that x can have in one term, as far as constants decide them.
func (d *distribution) supportOf(term int) sampler.Interval {
	params := make([]float64, len(d.family.Params))
	for k, arg := range d.args[1:] {
		switch {
		case d.family.Params[k].Vector && arg.IsMatrix():
			params[k] = float64(arg.Columns)
		case d.family.Params[k].Vector:
			params[k] = float64(arg.Size())
		case arg.IsConstant():
			params[k] = arg.Values()[term%arg.Size()]
		default:
			params[k] = math.NaN()
		}
	}
	return sampler.Interval(d.family.Support(params))
}

// measures maps the ending of a density function's name to what it gives.
var measures = map[string]graph.Measure{
	"_lpdf":  graph.LogDensity,
	"_lpmf":  graph.LogDensity,
	"_lcdf":  graph.LogCDF,
	"_lccdf": graph.LogSurvival,
}

// findDensityFunction reads a name such as normal_lpdf. The family is nil for any other name.
func findDensityFunction(name string) (*dist.Family, graph.Measure) {
	cut := max(strings.LastIndex(name, "_"), 0)
	measure, isMeasure := measures[name[cut:]]
	family := findFamily(name[:cut])
	if !isMeasure || family == nil || (family.Variate.Vector && measure != graph.LogDensity) {
		return nil, 0
	}
	return family, measure
}

func densityFunctionNames() []string {
	var names []string
	for _, family := range dist.Families {
		for ending := range measures {
			if found, _ := findDensityFunction(family.Name + ending); found != nil {
				names = append(names, family.Name+ending)
			}
		}
	}
	slices.Sort(names)
	return names
}

// densityFunction compiles a call such as normal_lpdf(x, mean, sd).
func (c *compiler) densityFunction(
	tree *syntax.Node, family *dist.Family, measure graph.Measure,
) value {
	if len(tree.Args) == 0 || tree.Args[0].Keyword != "" {
		return c.fail(tree.Errorf("%s takes x first, and then the parameters", tree.Text))
	}
	d := c.distribution(family, tree.Args[0], withoutVariate(tree, family))
	if c.Err() != nil {
		return c.placeholder()
	}
	c.checkVariate(d)
	result := made(c.measure(d, measure), d.args...)
	result.layout = d.layout
	if d.x().IsConstant() {
		d.x().origin.markObserved()
		result.origin = joinOrigins(result, value{origin: &origin{hasDensityOfData: true}})
	} else if c.elementsOf[d.x().Node] != nil && result.origin != nil {
		// The density of a parameter is a prior, even if a file gives its mean or its scale.
		result.origin = &origin{parts: []*origin{result.origin}}
	}
	return result
}

// withoutVariate turns normal_lpdf(x, mean, sd) into normal(mean, sd).
func withoutVariate(tree *syntax.Node, family *dist.Family) *syntax.Node {
	call := *tree
	call.Text = family.Name
	call.Args = tree.Args[1:]
	return &call
}

// measure returns a log density or a log CDF for each term.
func (c *compiler) measure(d *distribution, measure graph.Measure) *graph.Node {
	if measure == graph.LogDensity {
		return c.Density(d.family, measure, c.onLinks(d)...)
	}
	// Beyond the support, x has no value on the scale of a link, but its CDF is that at the end.
	inside := *d
	inside.args = slices.Clone(d.args)
	link := d.family.Variate.Link
	lo, hi := link.Invert(-infinity), link.Invert(infinity)
	if x := d.x(); !x.Within(lo, hi) {
		inside.args[0].Node = c.Min(c.Max(x.Node, c.Number(lo)), c.Number(hi))
	}
	return c.Density(d.family, measure, c.onLinks(&inside)...)
}
