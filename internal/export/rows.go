package export

import (
	"bytes"
	"encoding/csv"
	"math"
	"slices"
	"strconv"

	"mixwell/internal/draws"
	"mixwell/internal/run"
	"mixwell/sampler"
)

func headings(plan *run.Plan) []string {
	columns := []string{".chain", ".iteration"}
	columns = append(columns, plan.Problem.Names...)
	columns = append(columns, run.LogDensityName, run.AcceptanceName)
	if plan.Algorithm.Gradient {
		columns = append(columns, run.PathStatistics...)
	}
	if plan.Algorithm.Ensemble { // this column also tells a reader that the chains are walkers
		columns = append(columns, "stretch_scale__")
	}
	return columns
}

// header returns the first line of the CSV, with quotes around the names that need them.
func header(plan *run.Plan) []byte {
	var line bytes.Buffer
	_ = csv.NewWriter(&line).WriteAll([][]string{headings(plan)}) // a buffer never fails
	return line.Bytes()
}

// bytesPerNumber is about the length of a number and its comma.
const bytesPerNumber = 19

// Size estimates the bytes of a file with so many draws of each chain.
func Size(plan *run.Plan, length int) int {
	numbersPerRow := len(headings(plan)) - 2 // the first two columns are short
	return length * len(plan.Starts) * numbersPerRow * bytesPerNumber
}

// chainRows is a batch of one chain's draws, and their lines of CSV.
type chainRows struct {
	block  draws.Block
	text   []byte
	bounds []int     // line i is text[bounds[i]:bounds[i+1]]
	_      [128]byte // keeps chains on different cores off each other's cache lines
}

func (c *chainRows) clearText() {
	c.text = c.text[:0]
	c.bounds = append(c.bounds[:0], 0)
}

func (c *chainRows) lines() int { return len(c.bounds) - 1 }

func (c *chainRows) line(i int) []byte { return c.text[c.bounds[i]:c.bounds[i+1]] }

// format writes a line for each draw of the block, numbering them from firstIteration.
// Turning numbers into text is slow, so text is reused where a value repeats the row before.
func (c *chainRows) format(chain, firstIteration int, algorithm *sampler.Algorithm) {
	moves := c.block.Moves
	width := len(c.block.Values) / len(moves)
	const otherColumns = 4 // the rest of a line is about as long as so many numbers
	text := slices.Grow(c.text, len(moves)*(width+otherColumns)*bytesPerNumber)
	var previousRow []float64
	var rowText, stepText []byte
	for i := range moves {
		move := &moves[i]
		row := c.block.Values[i*width:][:width]
		text = strconv.AppendInt(text, int64(chain), 10)
		text = appendCount(text, firstIteration+i)

		if slices.EqualFunc(row, previousRow, sameBits) {
			text = append(text, rowText...)
		} else {
			from := len(text)
			for _, x := range row {
				text = appendNumber(text, x)
			}
			rowText = text[from:]
		}
		previousRow = row

		text = appendNumber(text, move.AcceptStat())
		if algorithm.Gradient || algorithm.Ensemble {
			if i == 0 || move.StepSize != moves[i-1].StepSize {
				stepText = appendNumber(stepText[:0], move.StepSize)
			}
			text = append(text, stepText...)
		}
		if algorithm.Gradient {
			text = appendPath(text, move)
		}
		text = append(text, '\n')
		c.bounds = append(c.bounds, len(text))
	}
	c.text = text
}

// appendPath writes the columns that describe a Hamiltonian path, after its step size.
func appendPath(text []byte, move *draws.Move) []byte {
	text = appendCount(text, int(move.Depth))
	text = appendCount(text, int(move.Evaluations))
	if move.Divergent {
		text = appendCount(text, 1)
	} else {
		text = appendCount(text, 0)
	}
	return appendNumber(text, move.Energy)
}

// sameBits is ==, except that it tells 0 from -0, whose text differs.
func sameBits(a, b float64) bool { return math.Float64bits(a) == math.Float64bits(b) }

func appendCount(text []byte, n int) []byte {
	return strconv.AppendInt(append(text, ','), int64(n), 10)
}

// appendNumber writes a comma, and the shortest text that reads back as x.
func appendNumber(text []byte, x float64) []byte {
	return strconv.AppendFloat(append(text, ','), x, 'g', -1, 64)
}
