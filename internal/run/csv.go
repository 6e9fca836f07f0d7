package run

import (
	"cmp"
	"context"
	"io"
	"math"
	"strconv"
	"strings"
	"sync"
	"time"

	"mixwell/internal/draws"
	"mixwell/internal/fault"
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
	// While one batch is written, the next is made.
	batches := [2][]rowsText{make([]rowsText, len(e.members)), make([]rowsText, len(e.members))}
	out := &csvWriter{w: w, record: record, text: []byte(p.header())}
	defer out.writing.Wait()
	for turn := 0; e.length < end; turn++ {
		first, stop, texts := e.length, end, batches[turn%2]
		if first < p.Warmup {
			stop = p.Warmup
		}
		err := e.advance(e.batch(stop-first, 50*time.Millisecond, p.Changes), p.Changes, func(i int) {
			t := &texts[i]
			if t.block, e.members[i].block, t.ends = e.members[i].block, t.block, t.ends[:0]; first >= p.Warmup {
				t.format(i+1, first-p.Warmup+1, p.Algorithm.Gradient)
			}
		})
		if out.writing.Wait(); cmp.Or(err, out.err, ctx.Err()) != nil {
			return nil, cmp.Or(err, out.err, ctx.Err())
		}
		out.writing.Go(func() { out.write(texts) })
		progress(float64(e.length) / float64(end))
	}
	if out.writing.Wait(); out.err != nil {
		return nil, out.err
	}
	for _, m := range e.members {
		if math.IsInf(m.chain.LogDensity(), -1) {
			return nil, sampler.ErrZeroDensity
		}
	}
	return record, nil
}

type csvWriter struct {
	w       io.Writer
	record  *draws.Record
	text    []byte
	writing sync.WaitGroup
	err     error
}

func (c *csvWriter) write(chains []rowsText) {
	defer fault.Catch(func(err error) { c.err = err })
	for i := range chains {
		c.record.Add(i, chains[i].block)
	}
	for row := range len(chains[0].ends) - 1 {
		for i := range chains {
			c.text = append(c.text, chains[i].line(row)...)
		}
	}
	if len(chains[0].ends) > 0 {
		_, c.err = c.w.Write(c.text)
		c.text = c.text[:0]
	}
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
	block draws.Block
	text  []byte
	ends  []int
	_     [128]byte // keeps chains on different cores off each other's cache lines
}

func (t *rowsText) line(row int) []byte { return t.text[t.ends[row]:t.ends[row+1]] }

func (t *rowsText) format(chain, iteration int, gradient bool) {
	b := &t.block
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

// appendNumber writes the shortest text that reads back as x. Turning numbers into
// text is a fifth of a run's time, and strconv is much quicker at 1.5e-01 than at
// 0.15, so the commonest sizes are written that way and then rearranged.
func appendNumber(text []byte, x float64) []byte {
	text = append(text, ',')
	size := math.Abs(x)
	if !(size >= 0.1 && size < 100) || size == math.Trunc(size) {
		return strconv.AppendFloat(text, x, 'g', -1, 64)
	}
	if x < 0 {
		text = append(text, '-')
	}
	at := len(text)
	if size < 1 {
		text = append(text, '0')
	}
	text = strconv.AppendFloat(text, size, 'e', -1, 64)
	switch text = text[:len(text)-len("e+00")]; {
	case size < 1 && len(text) == at+2: // 05
		text = append(text[:at+1], '.', text[at+1])
	case size < 1 || size >= 10: // 01.5 or 1.25
		text[at+1], text[at+2] = text[at+2], text[at+1]
	}
	return text
}
