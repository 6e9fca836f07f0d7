package model

import (
	"fmt"
	"maps"
	"slices"

	"mixwell/sampler/graph"
	"mixwell/sampler/syntax"
)

// predictors finds the data on which a law depends, so that other values can be put in their place.
//
// It takes each parameter's expression apart for as long as that works row by row. Each piece
// that is left is a predictor, or else is the same for all rows, as mean(x) and b[1] are. Those
// keep the values that the real data gave them.
type predictors struct {
	*compiler
	rows int

	found []*predictor
	uses  map[*syntax.Node]value // the pieces that are predictors
	kept  map[*syntax.Node]value // the other pieces
	// redefined lists the names whose formulas were taken apart, each after those that it uses.
	redefined []string
	// hasOwnEffects is set if some piece differs by row and is not data, as theta in eight schools.
	hasOwnEffects bool
}

// predictor is a column of data, or one column of a matrix.
type predictor struct {
	name    string
	tree    *syntax.Node
	column  value
	isGroup bool // it is text, an index, or tested for equality
}

func (c *compiler) predictorsOf(l *law, rows int) *predictors {
	p := &predictors{
		compiler: c,
		rows:     rows,
		uses:     map[*syntax.Node]value{},
		kept:     map[*syntax.Node]value{},
	}
	p.followLaw(l)
	return p
}

func (p *predictors) followLaw(l *law) {
	if l.family == nil {
		p.follow(l.weight, false)
		p.followLaw(l.first)
		p.followLaw(l.second)
		return
	}
	trees, _ := l.call.Arguments(paramNames(l.family)) // the first pass has checked them

	// The trials go last, so that it can be told whether they have any other use.
	if hasTrials(l.family) {
		trees = slices.Concat(trees[1:], trees[:1])
	}
	for k, tree := range trees {
		if l.family.Params[k].Vector && !p.expr(tree).IsMatrix() {
			p.keep(tree)
		} else {
			p.follow(tree, false)
		}
	}
}

func (p *predictors) keep(tree *syntax.Node) { p.kept[tree] = p.exprOrText(tree) }

// follow takes apart a tree that has one value for each row, or one for all.
// The flag says that its values are used only as the names of groups.
func (p *predictors) follow(tree *syntax.Node, isGroup bool) {
	switch {
	case !p.worksByRow(p.formulaOf(tree)):
		p.addPiece(tree, isGroup)
	case tree.Kind == syntax.Name:
		if !slices.Contains(p.redefined, tree.Text) {
			p.follow(p.formulas[tree.Text], isGroup)
			p.redefined = append(p.redefined, tree.Text)
		}
	case tree.Kind == syntax.Index:
		p.keep(tree.Args[0])
		for _, subscript := range tree.Args[1:] {
			p.follow(subscript, true)
		}
	case p.isMatrixProduct(tree):
		p.follow(tree.Args[0], false)
		p.keep(tree.Args[1])
	default:
		for _, arg := range tree.Args {
			p.follow(arg, tree.Text == "==" || tree.Text == "!=")
		}
	}
}

// worksByRow reports whether each row of a tree's value depends only on that row of its arguments.
func (p *predictors) worksByRow(tree *syntax.Node) bool {
	switch tree.Kind {
	case syntax.Negate, syntax.Binary:
		return true
	case syntax.Index:
		isSlice := func(subscript *syntax.Node) bool { return subscript.Kind == syntax.Slice }
		return !p.isConstant(tree) && !slices.ContainsFunc(tree.Args[1:], isSlice)
	case syntax.Call:
		isReduction := graph.FindReduction(tree.Text) != nil && len(tree.Args) == 1
		isFunction := graph.FindFunction(graph.Functions, tree.Text) != nil && !isReduction
		return isFunction || slices.Contains([]string{"if", "log_mix", "columns"}, tree.Text)
	}
	return false
}

func (p *predictors) isMatrixProduct(tree *syntax.Node) bool {
	if !isOperator(tree, "*") {
		return false
	}
	return p.expr(tree.Args[1]).Size() > 1 && p.expr(tree.Args[0]).IsMatrix()
}

func (p *predictors) addPiece(tree *syntax.Node, isGroup bool) {
	piece := p.exprOrText(tree)
	formula := p.formulaOf(tree)
	isColumnOrList := formula.Kind == syntax.Name || formula.Kind == syntax.List
	isCutToOneRow := p.rows == 1 && isColumnOrList && piece.origin != nil && piece.origin.rows > 1
	// The rows of a table of groups need not be in the order of the outcome's.
	isOfGroups := piece.rowLabels != nil || piece.ofGroupTable
	switch {
	case piece.Rows == 1 && !isCutToOneRow:
		p.keep(tree)
	case !piece.IsConstant() || piece.Rows != p.rows || isOfGroups:
		p.hasOwnEffects = true
	default:
		p.uses[tree] = piece
		for k := range piece.Columns {
			found := p.predictorIn(tree, k)
			found.isGroup = found.isGroup || isGroup || piece.text != nil
		}
	}
}

// predictorIn returns the predictor that is a column of a piece, which it adds if it is new.
func (p *predictors) predictorIn(tree *syntax.Node, column int) *predictor {
	found := &predictor{name: spell(tree), tree: tree, column: p.uses[tree]}
	if found.column.IsMatrix() {
		found.name += fmt.Sprintf("[:,%d]", column+1)
		found.column = p.columnOf(found.column, column)
	}
	for _, known := range p.found {
		if known.name == found.name {
			return known
		}
	}
	p.found = append(p.found, found)
	return found
}

// substitute puts new columns in the place of the predictors, in all that is compiled afterwards.
func (p *predictors) substitute(l *law, columns map[*predictor]value, cases int) {
	replaced := maps.Clone(p.kept)
	for tree, piece := range p.uses {
		var parts []value
		for k := range piece.Columns {
			parts = append(parts, columns[p.predictorIn(tree, k)])
		}
		replaced[tree] = parts[0]
		if piece.IsMatrix() {
			replaced[tree] = p.columns(parts)
		}
	}
	for _, part := range l.parts() { // any possible value will do for the outcome itself
		replaced[part.x] = p.pickRows(p.exprOrText(part.x), make([]int, cases))
	}
	p.constants = replaced
	p.onNewRows = true
	for _, name := range p.redefined {
		p.scope[name] = p.exprOrText(p.formulas[name])
	}
}
