package run

import (
	"context"
	"io"
	"math"
	"strconv"
	"strings"
	"time"

	"mixwell/internal/draws"
	"mixwell/sampler"
)

// keptForSummary is as many draws as can be summarised in about a second.
var keptForSummary = draws.Capacity{Values: 16 << 20, Draws: 1 << 20}

// Write makes the run and writes its draws as CSV, chains interleaved. Now and
// then it reports the share done. It returns a record of the draws.
func (p *Plan) Write(ctx context.Context, w io.Writer, progress func(done float64)) (*draws.Record, error) {
	e, err := newEnsemble(p, false)
	if err != nil {
		return nil, err
	}
	record, end := e.newRecord(keptForSummary, "lp__"), p.Warmup+p.Draws
	texts := make([]rowsText, len(e.members))
	out := []byte(p.header())
	for e.length < end {
		if err := ctx.Err(); err != nil {
			return nil, err
		}
		first, stop, format := e.length, p.Warmup, func(int) {}
		if first >= p.Warmup {
			stop = end
			format = func(i int) { texts[i].format(&e.members[i].block, i+1, first-p.Warmup+1, p.Algorithm.Gradient) }
		}
		n := e.batch(stop-first, 50*time.Millisecond, p.Changes)
		if err := e.advance(n, p.Changes, format); err != nil {
			return nil, err
		}
		e.fold(record)
		progress(float64(e.length) / float64(end))
		if first < p.Warmup {
			continue
		}
		for row := range n {
			for i := range texts {
				out = append(out, texts[i].line(row)...)
			}
		}
		if _, err := w.Write(out); err != nil {
			return nil, err
		}
		out = out[:0]
	}
	for _, m := range e.members {
		if math.IsInf(m.chain.LogDensity(), -1) {
			return nil, sampler.ErrZeroDensity
		}
	}
	return record, nil
}

func (p *Plan) header() string {
	header := ".chain,.iteration," + strings.Join(p.Problem.Names, ",") + ",lp__,accept_stat__"
	if p.Algorithm.Gradient {
		header += ",stepsize__,treedepth__,n_leapfrog__,divergent__,energy__"
	}
	return header + "\n"
}

// CSVSize estimates the bytes that Write would write.
func (p *Plan) CSVSize() int {
	const perNumber = 19
	return p.Draws * len(p.Starts) * perNumber * (strings.Count(p.header(), ",") - 1)
}

// rowsText is one chain's rows as CSV lines.
type rowsText struct {
	text []byte
	ends []int
	_    [128]byte // keeps chains on different cores off each other's cache lines
}

func (t *rowsText) line(row int) []byte { return t.text[t.ends[row]:t.ends[row+1]] }

func (t *rowsText) format(b *draws.Block, chain, iteration int, gradient bool) {
	text, width := t.text[:0], len(b.Values)/len(b.Moves)
	t.ends = append(t.ends[:0], 0)
	var values, step []byte // the text of the row before, which often repeats
	for i := range b.Moves {
		move, row := &b.Moves[i], b.Values[i*width:][:width]
		text = appendCount(strconv.AppendInt(text, int64(chain), 10), iteration+i)
		if i > 0 && sameBits(row, b.Values[(i-1)*width:]) {
			text = append(text, values...)
		} else {
			from := len(text)
			for _, x := range row {
				text = appendNumber(text, x)
			}
			values = text[from:]
		}
		text = appendNumber(text, move.AcceptStat())
		if gradient {
			if i == 0 || move.StepSize != b.Moves[i-1].StepSize {
				step = appendNumber(step[:0], move.StepSize)
			}
			divergent := 0
			if move.Divergent {
				divergent = 1
			}
			text = appendCount(appendCount(appendCount(append(text, step...), int(move.Depth)), int(move.Evaluations)), divergent)
			text = appendNumber(text, move.Energy)
		}
		text = append(text, '\n')
		t.ends = append(t.ends, len(text))
	}
	t.text = text
}

func sameBits(row, other []float64) bool {
	for i, x := range row {
		if math.Float64bits(x) != math.Float64bits(other[i]) {
			return false
		}
	}
	return true
}

func appendCount(text []byte, n int) []byte {
	return strconv.AppendInt(append(text, ','), int64(n), 10)
}

func appendNumber(text []byte, x float64) []byte {
	if math.IsInf(x, 1) {
		return append(text, ",Inf"...) // pandas and R both read this spelling
	}
	return strconv.AppendFloat(append(text, ','), x, 'g', -1, 64)
}
