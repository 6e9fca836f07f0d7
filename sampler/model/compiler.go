package model

import (
	"math"
	"slices"
	"strings"

	"mixwell/internal/words"
	"mixwell/sampler/graph"
	"mixwell/sampler/syntax"
	"mixwell/sampler/target"
)

// compilation is what the passes over one text share.
type compilation struct {
	*graph.Builder
	options Options
	schema  // filled in by the first pass

	remark string // for the problem's note
	// lookalikes has each set of labels that differ only in case or spacing, as a list in words.
	lookalikes map[string]bool
	// allowsFlat lets Options.Prior leave parameters that cannot be drawn.
	allowsFlat bool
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
		lookalikes: map[string]bool{},
	}
}

// passKind says what a pass takes as the inputs of its graph.
type passKind uint8

const (
	schemaPass      passKind = iota // every element of every parameter
	variablesPass                   // the target's variables
	coordinatesPass                 // their unbounded coordinates
)

// compiler makes one pass over a text, and turns its syntax trees into a graph.
type compiler struct {
	*compilation
	names
	kind          passKind
	constantsOnly bool          // the text can neither declare names nor use data
	requiresUse   bool          // a parameter that nothing depends on is a mistake
	counting      bool          // the expression being built is a length or an index
	onNewRows     bool          // made-up cases have taken the place of the data's rows
	drawn         *drawnColumns // what names stand for in Derive; otherwise nil

	declared     []*graph.Node         // the value of each parameter so far
	elementsOf   map[*graph.Node][]int // for a node that only rearranges elements of parameters
	logJacobian  *graph.Node
	inside       *graph.Node // 1 if the variables meet their constraints, and otherwise 0
	terms        []term
	observations []observation
	laws         []*law // of the terms that give the distribution of some data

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
	first := shared.firstPass(compileText)
	if shared.Err() != nil {
		return nil, shared.Err()
	}
	// Only now is it known which of the data are rows of observations.
	lengths := first.lengthsOfObservations()
	rows := first.rowsOfLikelihood()
	if options.Rows > 0 {
		if len(lengths) == 0 {
			return nil, ErrNoRows
		}
		shared = newCompilation(options)
		isShortEnough := func(length int) bool { return length <= options.Rows }
		shared.cutLengths = slices.DeleteFunc(lengths, isShortEnough)
		shared.firstPass(compileText)
	}
	if shared.Err() != nil {
		return nil, shared.Err()
	}

	inVariables := shared.newPass(variablesPass)
	compileText(inVariables)
	inCoordinates := shared.newPass(coordinatesPass)
	compileText(inCoordinates)
	if shared.Err() != nil {
		return nil, shared.Err()
	}
	m := &compiledModel{
		schema:    shared.schema,
		natural:   inVariables.programs(),
		unbounded: inCoordinates.programs(),
		transform: inCoordinates.programFor(shared.Number(0)),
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
		NonNegative:  inVariables.nonNegativeValues(),
		New:          m.newSamplerTarget,
		Clues:        m.clues(inCoordinates),
		Rows:         rows,
		Observations: inVariables.problemObservations(),
		Outcomes:     inVariables.problemOutcomes(compileText),
	}
	p.Prior = inVariables.lazyPriors(compileText)
	m.findTruth(p, options.SkipProof)
	notes := []string{p.Note, shared.lookalikeRemark(), shared.remark}
	isEmpty := func(note string) bool { return note == "" }
	p.Note = strings.Join(slices.DeleteFunc(notes, isEmpty), " ")
	return p, nil
}

// derivedNodes returns the values that follow the variables in each draw, in order.
func (c *compiler) derivedNodes() []*graph.Node {
	return append(c.dependentElements(), c.reported...)
}

// nonNegativeValues reports, for each derived value, whether its formula cannot go below zero.
func (c *compiler) nonNegativeValues() (found []bool) {
	for _, node := range c.derivedNodes() {
		found = append(found, slices.Repeat([]bool{node.Within(0, math.Inf(1))}, node.Size())...)
	}
	return found
}

// programs ends a pass.
func (c *compiler) programs() programs {
	logDensity := c.logDensity()
	derived := c.derivedNodes()
	built := programs{
		logDensity: c.programFor(c.keptInside(logDensity)),
		derived:    graph.NewProgram(len(c.variables), derived...),
	}
	c.CheckSize(built.logDensity)
	c.CheckSize(built.derived)
	if c.Err() != nil {
		return built
	}
	if quick := c.Quicken(logDensity); quick != nil {
		built.quick = c.programFor(c.keptInside(quick))
	}
	return built
}

// keptInside makes a log density -Inf where the variables break their constraints.
func (c *compiler) keptInside(logDensity *graph.Node) *graph.Node {
	if c.inside.IsConstant() {
		return logDensity
	}
	return c.Choose(c.inside, logDensity, c.Number(-infinity))
}

// programFor returns the program of a log density. In unbounded coordinates, it also gives the
// Jacobian term and each parameter's value.
func (c *compiler) programFor(logDensity *graph.Node) *graph.Program {
	results := []*graph.Node{logDensity}
	if c.kind == coordinatesPass {
		results = slices.Concat(results, []*graph.Node{c.logJacobian}, c.declared)
	}
	return graph.NewProgram(len(c.variables), results...)
}
