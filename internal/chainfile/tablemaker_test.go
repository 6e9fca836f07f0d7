package chainfile_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
)

// tableMaker makes up tables of draws. Each row is made from a template, in which these words
// stand for values:
//
//	CHAIN   the chain's number, from 1
//	LETTER  the chain as A, B, C and so on
//	SEED    a large number that differs from chain to chain
//	DRAW    the draw's number in its chain, from 1
//	ROW     the row's number, from 0; also ROW%8, ROW%200, ROW/10, ROW/37 and ROW/200
//	X       a continuous variable
//	DICE    a discrete variable, from 1 to 4
//	FLAG    0, or now and then 1
//	TOTAL   a running total of the chain's moves
type tableMaker struct {
	*rand.Rand
	correlation float64 // of X, between one draw and the next of the same chain
	offset      float64 // how far the mean of X moves from one chain to the next
}

func newTableMaker(seed uint64, correlation float64) tableMaker {
	return tableMaker{Rand: rand.New(rand.NewPCG(seed, 1)), correlation: correlation}
}

// withOffset returns a maker whose chains lie apart. It shares its random stream with m.
func (m tableMaker) withOffset(offset float64) tableMaker {
	m.offset = offset
	return m
}

// interleaved returns the chain of each row, for chains of one length that take turns.
func interleaved(chains, length int) []int {
	var order []int
	for row := range chains * length {
		order = append(order, row%chains)
	}
	return order
}

// stacked returns the chain of each row, for chains of these lengths that follow one another.
func stacked(lengths ...int) []int {
	var order []int
	for chain, length := range lengths {
		order = append(order, slices.Repeat([]int{chain}, length)...)
	}
	return order
}

// withoutRow removes one row from an order.
func withoutRow(order []int, row int) []int { return slices.Delete(order, row, row+1) }

func (m tableMaker) shuffled(order []int) []int {
	m.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
	return order
}

// table writes the header, unless that is empty, and then a row for each chain in the order.
func (m tableMaker) table(header, template string, order []int) string {
	var text strings.Builder
	if header != "" {
		text.WriteString(header + "\n")
	}
	type chainState struct {
		draws, moves int
		x            float64 // an autoregressive process, with variance 1
	}
	states := make([]chainState, slices.Max(order)+1)
	for row, chain := range order {
		state := &states[chain]
		correlation := m.correlation
		if state.draws == 0 {
			correlation = 0
		}
		state.x = correlation*state.x + math.Sqrt(1-correlation*correlation)*m.NormFloat64()
		state.draws++
		state.moves += m.IntN(2)

		values := strings.NewReplacer(
			"ROW%8", fmt.Sprint(row%8),
			"ROW%200", fmt.Sprint(row%200),
			"ROW/10", fmt.Sprint(row/10),
			"ROW/37", fmt.Sprint(row/37),
			"ROW/200", fmt.Sprint(row/200),
			"ROW", fmt.Sprint(row),
			"CHAIN", fmt.Sprint(chain+1),
			"LETTER", string(rune('A'+chain)),
			"SEED", fmt.Sprint(7919*(chain+3)%10007),
			"DRAW", fmt.Sprint(state.draws),
			"DICE", fmt.Sprint(1+m.IntN(4)),
			"FLAG", fmt.Sprint(m.IntN(20)/19),
			"TOTAL", fmt.Sprint(state.moves),
			"X", fmt.Sprintf("%.6f", state.x+m.offset*float64(chain)),
		)
		text.WriteString(values.Replace(template) + "\n")
	}
	return text.String()
}

// shuffleRows shuffles the lines of a table under its header.
func (m tableMaker) shuffleRows(table string) string {
	lines := strings.SplitAfter(table, "\n")
	rows := lines[1 : len(lines)-1] // the last item is the nothing after the last line end
	m.Shuffle(len(rows), func(i, j int) { rows[i], rows[j] = rows[j], rows[i] })
	return strings.Join(lines, "")
}

func pickOne[T any](m tableMaker, choices []T) T { return choices[m.IntN(len(choices))] }

// randomTable makes a table with any mix of columns, its rows in any order, and a few bad cells.
func (m tableMaker) randomTable() string {
	const maxColumns, maxChains, maxLength = 5, 4, 50
	headings := []string{
		"", "a", "b", "mu", "chain", "run", "iteration", "draw", "time", "value", "weight",
		"lp__", "divergent", "energy", "treedepth__", "Gen", "x_chain1", "x_chain2",
	}
	cells := []string{
		"CHAIN", "LETTER", "SEED", "DRAW", "ROW", "ROW%8", "ROW/10", "DICE", "FLAG", "TOTAL",
		"X", "7",
	}
	var header, template []string
	for range 1 + m.IntN(maxColumns) {
		header = append(header, pickOne(m, headings))
		template = append(template, pickOne(m, cells))
	}
	chains := 1 + m.IntN(maxChains)
	length := 1 + m.IntN(maxLength)
	orders := [][]int{
		interleaved(chains, length),
		m.shuffled(interleaved(chains, length)),
		stacked(length, length),
		stacked(length, 1+m.IntN(maxLength), length),
	}
	table := m.table(strings.Join(header, ","), strings.Join(template, ","), pickOne(m, orders))
	return m.spoilCells(table)
}

// spoilCells puts bad values in up to two cells, often in the first row.
func (m tableMaker) spoilCells(table string) string {
	badValues := []string{"", "NA", "inf", "-1", "1e300", "word"}
	lines := strings.Split(table, "\n")
	for range m.IntN(3) {
		line := m.IntN(len(lines))
		if m.IntN(2) == 0 {
			line = min(line, 1)
		}
		cells := strings.Split(lines[line], ",")
		column := m.IntN(len(cells))
		cells[column] = pickOne(m, badValues)
		lines[line] = strings.Join(cells, ",")
	}
	return strings.Join(lines, "\n")
}
