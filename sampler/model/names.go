package model

import (
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"mixwell/internal/suggest"
	"mixwell/internal/words"
	"mixwell/sampler/graph"
	"mixwell/sampler/syntax"
)

var builtinConstants = map[string]float64{"pi": math.Pi, "π": math.Pi, "inf": math.Inf(1)}

// names is what each name in a text has come to mean.
type names struct {
	scope    map[string]value        // including the columns and built-in constants in use
	defined  []string                // the names that the text has defined, in order
	formulas map[string]*syntax.Node // the right side of each name = EXPR
	adopted  map[*graph.Node]layout  // the labels of vectors that text has indexed
	bindings []columnBinding
	builtins []*syntax.Node // the first use of each built-in constant
}

// columnBinding is the first use of a name that found a column of data.
type columnBinding struct {
	name    *syntax.Node
	heading string
}

func (b columnBinding) isExact() bool { return b.name.Text == b.heading }

func newNames() names {
	return names{
		scope:    map[string]value{},
		formulas: map[string]*syntax.Node{},
		adopted:  map[*graph.Node]layout{},
	}
}

// define gives a name its value.
func (c *compiler) define(name *syntax.Node, v value) {
	_, hasMeaning := c.scope[name.Text]
	switch {
	case name.Text == "logp" && c.drawn == nil:
		c.Fail(name.Errorf("logp is only added to: write logp += ..."))
	case strings.HasSuffix(name.Text, "__"):
		c.Fail(name.Errorf("names that end in __ are kept for the sampler's own columns"))
	case hasMeaning:
		c.Fail(name.Errorf("%s already has a meaning: choose another name", name.Text))
	}
	if v.IsConstant() && v.origin == nil && v.text == nil {
		v.origin = &origin{} // it may turn out to be an observation
	}
	c.scope[name.Text] = v
	c.defined = append(c.defined, name.Text)
}

// lookUp returns the value of a name: a definition, a built-in constant, a column of data, or the
// replicate of an observation.
func (c *compiler) lookUp(name *syntax.Node) value {
	v, known := c.scope[name.Text]
	number, isBuiltin := builtinConstants[name.Text]
	switch {
	case known:
	case c.drawn.has(name.Text):
		v = c.drawnValue(name.Text)
	case isBuiltin:
		v = value{Node: c.Number(number)}
		c.builtins = append(c.builtins, name)
	case c.isColumn(name.Text):
		about := c.describe(name.Text)
		v = c.column(name.Text, about)
		c.bindings = append(c.bindings, columnBinding{name: name, heading: about.Heading})
	case c.isReplicate(name.Text):
		v = c.replicate(name)
	default:
		return c.fail(name.Errorf("unknown name %s: %s", name.Text, c.adviceOnName(name.Text)))
	}
	c.scope[name.Text] = v
	if c.countsRows(v) && !slices.Contains(c.defined, name.Text) {
		return c.rowCount(name)
	}
	return v
}

// adviceOnName says what to do about an unknown name.
func (c *compiler) adviceOnName(name string) string {
	if c.constantsOnly {
		return "a constant can use no names but pi and inf"
	}
	if c.drawn != nil {
		return c.drawn.adviceOn(name, c.defined)
	}
	if observed, isReplicate := strings.CutSuffix(name, replicateSuffix); isReplicate {
		return "to draw new data, put " + observed + " alone on the left of a ~ above"
	}
	advice := "declare it above with `param " + name + "`, " +
		"or give it as a column of " + c.options.Hints.Data
	known := slices.Clone(c.defined)
	if data := c.options.Data; data != nil {
		usable, unusable := usableNames(data)
		known = append(known, usable...)
		if len(usable) > 0 {
			advice += ", which has " + words.List(usable)
		}
		if len(unusable) > 0 {
			advice += ". " + words.List(unusable) + " must be renamed to be used"
		}
	}
	if nearest := suggest.Nearest(name, known); nearest != "" {
		advice = "did you mean " + nearest + "? If not, " + advice
	}
	return advice
}

// usableNames lists the columns that a model can name and, in quotes, those that it cannot.
func usableNames(data Data) (usable, unusable []string) {
	for _, name := range data.Names() {
		if syntax.IsName(name) {
			usable = append(usable, name)
		} else {
			unusable = append(unusable, strconv.Quote(name))
		}
	}
	return usable, unusable
}

// checkBindings refuses a name that may not mean what its writer took it to mean.
func (c *compiler) checkBindings() {
	byHeading := map[string]columnBinding{}
	for _, b := range c.bindings {
		earlier, taken := byHeading[b.heading]
		byHeading[b.heading] = b
		if !taken {
			continue
		}
		if b.isExact() {
			b, earlier = earlier, b
		}
		c.Fail(b.name.Errorf("%s is not defined, and the column %s is already used as %s: "+
			"declare %[1]s, or spell the two alike", b.name.Text, b.heading, earlier.name.Text))
	}
	for _, b := range c.bindings {
		// In mathematics T and t are different things. A text that otherwise spells its columns
		// as the file does has not changed the case of this one by chance.
		isCapital := utf8.RuneCountInString(b.name.Text) == 1 &&
			strings.ToLower(b.name.Text) == b.heading
		if isCapital && !b.isExact() && slices.ContainsFunc(c.bindings, columnBinding.isExact) {
			c.Fail(b.name.Errorf("%s is not defined: declare it, or write %s for the column",
				b.name.Text, b.heading))
		}
	}
	for _, name := range c.builtins {
		if !c.isColumn(name.Text) {
			continue
		}
		heading := c.describe(name.Text).Heading
		if _, usedByAnotherName := byHeading[heading]; !usedByAnotherName {
			c.Fail(name.Errorf("%s could be the constant or the column %s: "+
				"rename the column, or write the number out", name.Text, heading))
		}
	}
}

// declareFreeNames makes a parameter of each name in a formula that has no other meaning.
func (c *compiler) declareFreeNames(formula *syntax.Node) {
	written := map[string]bool{}
	formula.Walk(func(tree *syntax.Node) {
		if isPowerOfE(tree) {
			c.Fail(tree.Args[0].Errorf(
				"e would be a variable here: for the exponential, write exp(...)"))
		}
		written[tree.Text] = written[tree.Text] || tree.Kind == syntax.Name
	})
	isFree := func(name string) bool {
		_, isBuiltin := builtinConstants[name]
		_, isDeclared := c.scope[name]
		if isBuiltin || isDeclared {
			return false
		}
		if !c.isColumn(name) {
			return true
		}
		// If the formula has both T and t, only the one that the file spells so is its column.
		heading := c.describe(name).Heading
		return heading != name && written[heading]
	}
	formula.Walk(func(tree *syntax.Node) {
		if tree.Kind == syntax.Name && isFree(tree.Text) && c.Err() == nil {
			c.paramStatement(syntax.Statement{Left: tree})
		}
	})
	if len(c.declared) > 0 {
		return
	}
	// A constant formula is a flat density of one variable. A lone bound may give it its name.
	name := &syntax.Node{Position: formula.Position, Kind: syntax.Name, Text: "x"}
	if bounds := c.options.Bounds; len(bounds) == 1 && bounds[0].Name != "" {
		name.Text = bounds[0].Name
	}
	c.paramStatement(syntax.Statement{Left: name})
}

// isPowerOfE reports whether a tree has the form e^x.
func isPowerOfE(tree *syntax.Node) bool {
	if tree.Kind != syntax.Binary || tree.Text != "^" {
		return false
	}
	base := tree.Args[0]
	return base.Kind == syntax.Name && base.Text == "e"
}
