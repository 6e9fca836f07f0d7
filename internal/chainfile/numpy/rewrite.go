package numpy

import (
	"math"
	"reflect"
	"slices"
	"strings"

	"mixwell/internal/chainfile/format"
	"mixwell/internal/chainfile/text"
	"mixwell/internal/draws"
)

// This file keeps the screen steady while a script saves its run again and again.

// takenDraws is enough of the draws that have been passed on to recognise them in another version.
type takenDraws struct {
	meaning     text.NumberTable
	description string
	first, last takenBlock
}

type takenBlock struct {
	span
	rows []float64
}

func (t *takenDraws) count() int { return t.last.end }

func (t *takenDraws) add(block span, rows []float64) {
	if block.start == 0 {
		t.first = takenBlock{span: block, rows: slices.Clone(rows)}
	}
	t.last = takenBlock{span: block, rows: append(t.last.rows[:0], rows...)}
}

// areStartOf reports whether a run begins with the same draws. It compares only their two ends.
func (t *takenDraws) areStartOf(r *run) (bool, error) {
	isReadAlike := t.description == r.description && reflect.DeepEqual(t.meaning, r.meaning)
	if !isReadAlike || t.count() == 0 || t.count() > r.draws {
		return false, nil
	}
	sameBits := func(a, b float64) bool { return math.Float64bits(a) == math.Float64bits(b) }
	for _, block := range []takenBlock{t.first, t.last} {
		rows, err := r.read(block.span)
		if err != nil || !slices.EqualFunc(rows, block.rows, sameBits) {
			return false, err
		}
	}
	return true, nil
}

// steadyOutput adds a run's description to its columns. If the same columns are declared again,
// it only empties the chains, so that the screen keeps its record and what it has worked out.
type steadyOutput struct {
	format.Output
	description string
	declared    format.Columns
	chains      int // that have had draws since the columns were declared
}

func (o *steadyOutput) Declare(columns format.Columns) {
	columns.RolesNote = strings.TrimSpace(o.description + " " + columns.RolesNote)
	if reflect.DeepEqual(columns, o.declared) {
		for index := range o.chains {
			o.Truncate(format.Chain{Index: index}, 0)
		}
		return
	}
	o.declared = columns
	o.chains = 0
	o.Output.Declare(columns)
}

func (o *steadyOutput) Add(chain format.Chain, block draws.Block) {
	o.chains = max(o.chains, chain.Index+1)
	o.Output.Add(chain, block)
}

// forgetColumns makes the next declaration a new one.
func (o *steadyOutput) forgetColumns() { o.declared = format.Columns{} }
