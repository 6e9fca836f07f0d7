package model

import (
	"fmt"
	"slices"
	"strings"
	"sync"

	"mixwell/internal/suggest"
	"mixwell/internal/words"
	"mixwell/sampler/graph"
	"mixwell/sampler/scout"
	"mixwell/sampler/syntax"
	"mixwell/sampler/target"
)

// compilation is what the passes over one text share.
type compilation struct {
	*graph.Builder
	options Options
	schema  // filled in by the survey

	remark string // for the problem's note
	// cutLengths has the lengths of the columns that Options.Rows cuts short.
	cutLengths []int
	constants  map[*syntax.Node]value // of the trees that depend on no parameter
	// operands has the values of those trees, unless they are part of a larger one or are indices.
	operands   [][]float64
	selections map[selectionKey]*graph.Selection
	levelSets  map[string]*levels // by their labels, so that equal sets are the same set
}

func newCompilation(options Options) *compilation {
	options.Hints = options.Hints.withDefaults()
	return &compilation{
		Builder:    graph.NewBuilder(),
		options:    options,
		constants:  map[*syntax.Node]value{},
		selections: map[selectionKey]*graph.Selection{},
		levelSets:  map[string]*levels{},
	}
}

// passKind says what a pass takes as the inputs of its graph.
type passKind uint8

const (
	surveying passKind = iota // every element of every parameter
	natural                   // the target's variables
	unbounded                 // their unbounded coordinates
)

// compiler makes one pass over a text, and turns its syntax trees into a graph.
type compiler struct {
	*compilation
	names
	kind          passKind
	constantsOnly bool // the text can neither declare names nor use data
	requiresUse   bool // a parameter that nothing depends on is a mistake
	counting      bool // the expression being built is a length or an index

	declared     []*graph.Node         // the value of each parameter so far
	elementsOf   map[*graph.Node][]int // for a node that only rearranges elements of parameters
	logJacobian  *graph.Node
	inside       *graph.Node // 1 if the variables meet their constraints, and otherwise 0
	terms        []term
	observations []observation

	reported      []*graph.Node // the derived values that go into the draws
	reportedNames []string      // the name of each of their elements
}

func (shared *compilation) newPass(kind passKind) *compiler {
	return &compiler{
		compilation: shared,
		names:       newNames(),
		kind:        kind,
		elementsOf:  map[*graph.Node][]int{},
		logJacobian: shared.Number(0),
		inside:      shared.Number(1),
	}
}

// compileProblem makes every pass over a text, each by a call of compileText.
func compileProblem(
	title string, options Options, compileText func(*compiler),
) (*target.Problem, error) {
	shared := newCompilation(options)
	first := shared.survey(compileText)
	if options.Rows > 0 && shared.Err() == nil {
		// Only now is it known which of the data are rows of observations.
		lengths := first.lengthsOfObservations()
		if len(lengths) == 0 {
			return nil, ErrNoRows
		}
		shared = newCompilation(options)
		isShortEnough := func(length int) bool { return length <= options.Rows }
		shared.cutLengths = slices.DeleteFunc(lengths, isShortEnough)
		shared.survey(compileText)
	}
	if shared.Err() != nil {
		return nil, shared.Err()
	}

	inVariables := shared.newPass(natural)
	compileText(inVariables)
	inCoordinates := shared.newPass(unbounded)
	compileText(inCoordinates)
	if shared.Err() != nil {
		return nil, shared.Err()
	}
	m := &compiledModel{
		schema:    shared.schema,
		natural:   inVariables.programs(),
		unbounded: inCoordinates.programs(),
		transform: inCoordinates.transformProgram(),
		hints:     shared.options.Hints,
	}
	if options.Prior {
		m.ancestry = inCoordinates.planAncestry()
	}
	if shared.Err() != nil {
		return nil, shared.Err()
	}
	p := &target.Problem{
		Title:        words.Plain(title),
		Names:        slices.Concat(m.variables, m.dependents, inVariables.reportedNames),
		Support:      m.support,
		New:          m.newSamplerTarget,
		Clues:        m.clues(shared.operands),
		Observations: inVariables.problemObservations(),
	}
	var places [][]float64
	// The quadrature needs each variable to have an interval of its own.
	if !slices.ContainsFunc(m.parameters, (*parameter).hasJointVariables) {
		places = findTruth(p, m.natural.logDensity)
	}
	p.Note = strings.TrimSpace(p.Note + " " + shared.remark)
	p.Modes = sync.OnceValue(func() []scout.Mode { return m.findModes(places) })
	return p, nil
}

// survey makes the first pass, which finds most mistakes and fills in the schema.
func (shared *compilation) survey(compileText func(*compiler)) *compiler {
	c := shared.newPass(surveying)
	compileText(c)
	for _, check := range []func(){
		c.checkBoundNames, c.checkBindings, c.findLikelihood, c.checkAllUsed, c.settleSchema,
		c.checkAllHavePriors, c.remarkOnCensoring,
	} {
		if c.Err() == nil {
			check()
		}
	}
	return c
}

// programs ends a pass.
func (c *compiler) programs() programs {
	logDensity := c.logDensity()
	if !c.inside.IsConstant() {
		logDensity = c.Choose(c.inside, logDensity, c.Number(-infinity))
	}
	results := []*graph.Node{logDensity}
	if c.kind == unbounded {
		results = append(append(results, c.logJacobian), c.declared...)
	}
	derived := append(c.dependentElements(), c.reported...)
	built := programs{
		logDensity: graph.NewProgram(len(c.variables), results...),
		derived:    graph.NewProgram(len(c.variables), derived...),
		reports:    len(derived),
	}
	c.CheckSize(built.logDensity)
	c.CheckSize(built.derived)
	return built
}

func (c *compiler) transformProgram() *graph.Program {
	results := append([]*graph.Node{c.logJacobian}, c.declared...)
	return graph.NewProgram(len(c.variables), results...)
}

// checkAllUsed refuses an element of a parameter on which the density does not depend.
// It is probably a mistake, and its chain would wander for ever.
func (c *compiler) checkAllUsed() {
	var nodes []*graph.Node
	for _, t := range c.terms {
		nodes = append(nodes, t.node)
	}
	program := graph.NewProgram(len(c.elements), nodes...)
	if position, found := program.FirstDraw(); found {
		c.Fail(position.Errorf("replicated data are random: they can only be reported"))
	}
	if !c.requiresUse {
		return
	}
	used := program.UsedInputs()
	for _, p := range c.parameters {
		ofParameter := used[p.firstElement:][:p.shape.Size()]
		i := slices.Index(ofParameter, false)
		// The elements of a simplex depend on one another, and it has a proper prior anyway.
		isUsedSimplex := p.constraint == syntax.Simplex && slices.Contains(ofParameter, true)
		if i < 0 || isUsedSimplex {
			continue
		}
		where := ""
		if len(c.cutLengths) > 0 {
			where = " in the first " + words.Plural(c.options.Rows, "row")
		}
		c.Fail(p.position.Errorf("the parameter %s is unused%s: give it a ~ line, or remove it",
			p.elementNames()[i], where))
	}
}

// checkAllHavePriors refuses to leave out the likelihood if some element would then have a flat
// prior without two bounds.
func (c *compiler) checkAllHavePriors() {
	if !c.options.Prior {
		return
	}
	var added []*graph.Node
	var onTheLeft []int
	for i, t := range c.terms {
		if t.prior != nil {
			onTheLeft = append(onTheLeft, t.prior.elements...)
		} else if !c.isLikelihood[i] {
			added = append(added, t.node)
		}
	}
	hasPrior := graph.NewProgram(len(c.elements), added...).UsedInputs()
	for _, element := range onTheLeft {
		hasPrior[element] = true
	}
	for _, p := range c.parameters {
		for i, support := range p.support {
			if !hasPrior[p.firstElement+i] && support.Width() == infinity {
				c.Fail(p.position.Errorf("%s has a flat prior, which cannot be drawn from: "+
					"give it a ~ line", p.elementNames()[i]))
				return
			}
		}
	}
}

// checkBoundNames fails if one of the options' bounds names no parameter.
func (c *compiler) checkBoundNames() {
	known := suggest.Names(c.parameters, func(p *parameter) string { return p.name })
	for _, bound := range c.options.Bounds {
		if whole, _, isElement := strings.Cut(bound.Name, "["); isElement {
			c.Fail(fmt.Errorf("%w on one element: give %s a vector of bounds in the model",
				ErrUnknownBound, words.Plain(whole)))
		}
		if bound.Name != "" && !slices.Contains(known, bound.Name) {
			unknown := suggest.Unknown("variable", bound.Name, known)
			c.Fail(fmt.Errorf("%w: %w", ErrUnknownBound, unknown))
		}
	}
}
