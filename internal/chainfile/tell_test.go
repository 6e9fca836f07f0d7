package chainfile_test

import (
	"fmt"
	"math"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
	"testing/synctest"

	"mixwell/internal/chainfile"
	"mixwell/internal/chainfile/format"
	"mixwell/internal/draws"
)

// maker makes up tables. In a row's template, each of these words stands for a cell:
//
//	CHAIN  the chain, from 1      LETTER  the same as A, B, C      SEED   a large number for each chain
//	DRAW   the draw, from 1       ROW     the row, from 0          DICE   a discrete variable
//	X      a continuous variable  FLAG    a rare 1                 TOTAL  a count of the chain's moves
type maker struct {
	*rand.Rand
	correlation float64
}

func newMaker(seed uint64, correlation float64) maker {
	return maker{rand.New(rand.NewPCG(seed, 1)), correlation}
}

// interleaved and stacked list the chain of each row.
func interleaved(chains, length int) (order []int) {
	for i := range chains * length {
		order = append(order, i%chains)
	}
	return order
}

func stacked(lengths ...int) (order []int) {
	for chain, length := range lengths {
		order = append(order, slices.Repeat([]int{chain}, length)...)
	}
	return order
}

func (m maker) shuffled(order []int) []int {
	m.Shuffle(len(order), func(i, j int) { order[i], order[j] = order[j], order[i] })
	return order
}

// table writes a row for each chain in order. X is its chain's number, times offset, from 0 on average.
func (m maker) table(header, template string, order []int, offset float64) string {
	var text strings.Builder
	if header != "" {
		text.WriteString(header + "\n")
	}
	chains := slices.Max(order) + 1
	draw, total, xs := make([]int, chains), make([]int, chains), make([]float64, chains)
	for row, c := range order {
		keep := m.correlation * float64(min(draw[c], 1))
		xs[c] = keep*xs[c] + math.Sqrt(1-keep*keep)*m.NormFloat64()
		draw[c]++
		total[c] += m.IntN(2)
		text.WriteString(strings.NewReplacer(
			"ROW%200", fmt.Sprint(row%200), "ROW/200", fmt.Sprint(row/200),
			"ROW%8", fmt.Sprint(row%8), "ROW/10", fmt.Sprint(row/10), "ROW/37", fmt.Sprint(row/37),
			"CHAIN", fmt.Sprint(c+1), "LETTER", string(rune('A'+c)), "SEED", fmt.Sprint(7919*(c+3)%10007),
			"DRAW", fmt.Sprint(draw[c]), "ROW", fmt.Sprint(row), "DICE", fmt.Sprint(1+m.IntN(4)),
			"FLAG", fmt.Sprint(m.IntN(20)/19), "TOTAL", fmt.Sprint(total[c]),
			"X", fmt.Sprintf("%.6f", xs[c]+offset*float64(c)),
		).Replace(template) + "\n")
	}
	return text.String()
}

func (m maker) shuffleRows(table string) string {
	lines := strings.SplitAfter(table, "\n")
	body := lines[1 : len(lines)-1]
	m.Shuffle(len(body), func(i, j int) { body[i], body[j] = body[j], body[i] })
	return strings.Join(lines, "")
}

// reading gives the chains, their first's length, the variables and the notes; or else the error.
func reading(r *chainfile.Run, err error) string {
	if err != nil {
		return err.Error()
	}
	return fmt.Sprintf("%s %dx%d %v %s", r.Format, len(r.Record.Chains), r.Record.Chains[0].Len,
		r.Record.Names, strings.Join(r.Notes(), " "))
}

func TestColumnsAreToldByTheirValues(t *testing.T) {
	m, slow := newMaker(1, 0), newMaker(2, 0.9)
	turns, blocks, one := interleaved(4, 100), stacked(100, 100, 100, 100), stacked(400)
	for _, c := range []struct{ table, want string }{
		// Chains
		{m.table("g,mu", "CHAIN,X", turns, 0), "4x100 [mu] Chains: g."},
		{m.table("mu,tag", "X,SEED", blocks, 0), "4x100 [mu] Chains: tag."},
		{m.table("", "CHAIN X X", turns, 0), "4x100 [V2 V3] Chains: column 1."},
		{m.table("", "LETTER,X,X", blocks, 0), "4x100 [V2 V3] Chains: column 1."},
		{m.table("g,mu", "CHAIN.0,X", turns[:398], 0), "4x100 [mu]"},
		{m.table("who,mu", "chain LETTER,X", turns, 0), "4x100 [mu] Chains: who."},
		{m.table("chain,mu", "CHAIN,X", stacked(90, 100, 70), 0), "3x90 [mu] Chains: chain."},
		{m.table("g,n,mu", "CHAIN,DRAW,X", stacked(90, 100, 70), 0), "3x90 [mu] Chains: g. Counters: n."},
		{m.table("g,n,mu", "CHAIN,DRAW,X", m.shuffled(stacked(90, 100)), 0), "[mu] Chains: g. Counters: n."},
		{m.table("chain,mu", "CHAIN,X", m.shuffled(stacked(100, 100)), 0), "2x100 [mu] Chains: chain."},
		{m.table("chain,seed,mu", "CHAIN,SEED,X", turns, 0), "4x100 [mu] Chains: chain, seed."},
		{m.table("g,mu", "CHAIN,X", slices.Repeat(stacked(20, 20, 20), 5), 0), "3x100 [mu] Chains: g."},
		{m.table("g,a,b", "LETTER,X,X", slices.Repeat(stacked(5, 5), 20), 0), "2x100 [a b] Chains: g."},
		{m.table("h,g,mu", "ROW/200,CHAIN,X", slices.Repeat(stacked(100, 100), 2), 0), "4x100 [mu] Chains: h, g."},
		{m.table("rep,g,mu", "ROW/200,CHAIN,X", slices.Repeat(stacked(100, 100), 2), 0), "4x100 [mu] Chains: rep, g."},
		{m.table("n,stage,mu", "ROW%200,CHAIN,X", slices.Repeat(stacked(100, 100), 2), 0), "2x200 [stage mu]"},
		{m.table("iter,g,mu", "ROW,CHAIN,X", slices.Repeat(stacked(20, 20), 5), 0), "add --chain-column g"},
		{m.table("g,mu", "SEED,X", slices.Repeat(stacked(20, 20, 20), 5), 0), "3x100 [mu] Chains: g."},
		{m.table("n,k,mu", "ROW%200,CHAIN,X", slices.Repeat(stacked(200, 200), 2), 0), "4x200 [k mu]"},
		{m.table("g,mu", "CHAIN,X", slices.Delete(interleaved(4, 100), 201, 202), 0), "4x100 [mu] Chains: g."},
		{m.table("g,mu", "CHAIN,X", append(interleaved(4, 80), interleaved(3, 20)...), 0), "4x100 [mu] Chains: g."},
		{m.table("g,a,b", "LETTER,X,X", slices.Delete(interleaved(2, 100), 51, 52), 0), "2x100 [a b] Chains: g."},
		{m.table("n,mu", "DRAW,X", blocks, 0), "4x100 [mu] Counters: n. A new chain begins wherever n starts again."},
		{m.table("n,mu", "DRAW,X", stacked(90, 100), 0), "2x90 [mu]"},
		{m.table("n,mu", "DRAW,X", turns, 0), "4x100 [mu] Chains: 4 walkers"},
		{slow.table("a,b,mu", "DRAW,CHAIN,X", interleaved(60, 30), 0), "60x30 [mu] Chains: b. Counters: a."},
		{slow.table("a,b,mu", "DRAW,CHAIN,X", stacked(slices.Repeat([]int{30}, 60)...), 0), "60x30 [mu] Chains: b. Counters: a."},
		{m.table("Iteration\tg\tmu", "DRAW\tCHAIN\tX", turns, 0), "table 4x100 [mu]"},
		{m.table("lp__,mu,g", "X,X,CHAIN", blocks, 0), "4x100 [lp__ mu] Chains: g."},
		{m.table("mu_chain1,mu_chain2,s_chain1,s_chain2", "X,X,X,X", one, 0), "2x400 [mu s] Chains: 2 side by side"},
		{m.table("1.mu,2.mu,3.mu", "X,X,X", one, 0), "3x400 [mu]"},
		{strings.Repeat(m.table("mu", "X", one, 0), 3), "3x400 [mu] A new chain begins wherever the header comes again."},
		{strings.Repeat(m.table("chain,mu", "CHAIN,X", turns, 0), 2), "8x100 [mu]"},
		{m.table("g,mu", "CHAIN,X", m.shuffled(interleaved(4, 400)), 0), "4x400 [mu] Chains: g."},
		{slow.table("chain,mu", "1,X", interleaved(8, 200), 0), "8x200 [mu] Chains: chain, 8 walkers"},
		// One chain, beside columns that keep other books
		{slow.table("iter,block,mu", "ROW,ROW%8,X", one, 0), "1x400 [mu] Counters: iter, block."},
		{m.table("iter,era,mu", "ROW,ROW/10,X", one, 0), "1x400 [mu] Counters: iter, era."},
		{m.table("iter,clock,mu", "ROW,12:00:ROW/37,X", one, 0), "1x400 [mu] Counters: iter. Skipped, as text: clock."},
		{m.table("elapsed,mu", "ROW/10,X", one, 0), "1x400 [mu] Counters: elapsed."},
		// Counters
		{m.table(",t,accepts,mu", "ROW,DRAW000,TOTAL,X", one, 0), "1x400 [mu] Counters: column 1, t, accepts."},
		{m.table("", "DRAW.5 X", one, 0), "1x400 [V2] Counters: column 1."},
		{strings.Replace(m.table("n,mu", "DRAW0,X", one, 0), "\n2000,", "\n#", 1), "lacks n 2,000, before line 202."},
		// Variables
		{m.table("draw,iter,energy,chain", "X,X,X,X", one, 0), "1x400 [draw iter energy chain] "},
		{m.table("k,state,step,mu", "DICE,FLAG,DICE,X", one, 0), "1x400 [k state step mu] "},
		{m.table(".chain,chain,draw,mu", "CHAIN,DICE,DICE,X", turns, 0), "4x100 [chain draw mu]"},
		{m.table("chain,k,mu", "CHAIN,CHAIN,X", turns, 0), "4x100 [k mu]"},
		{m.table("k,mu", "CHAIN,X", stacked(150, 250), 0), "1x400 [k mu]"},
		{m.table("weight,mu", "X,X", one, 0), "1x400 [weight mu]"},
		{m.table("a,,a,a#2,tag,spare", "X,X,X,X,hello,", one, 0), "[a V2 a#3 a#2] Skipped, as text: tag. Skipped, as empty: spare."},
		{m.table("iter,k,mu", "DRAW,SEED,X", blocks, 0), "4x100 [k mu]"},
		{m.table("iter,k,mu", "DRAW,TOTAL,X", one, 0), "1x400 [k mu]"},
		// Statistics
		{m.table("mu,is_divergent", "X,FLAG", one, 0), "[mu] Sampler statistics: is_divergent."},
		{m.table("mu,divergence", "X,X", one, 0), "[mu divergence]"},
		{m.table("energy,diverging", "X,FLAG", one, 0), "[energy] Sampler statistics: diverging."},
		{m.table("mu,energy,diverging,tree_depth", "X,X,FLAG,DICE", one, 0), "[mu] Sampler statistics: energy, diverging, tree_depth."},
		{m.table("lp,energy,diverging,tree_depth", "X,X,FLAG,DICE", one, 0), "[lp energy] Sampler"},
		{m.table("lp,accept_stat,divergent,mu", "X,X,FLAG,X", one, 0), "[lp mu] Sampler statistics: accept_stat, divergent."},
		// Damaged draws are not text
		{regexp.MustCompile(`-([\d.]+)`).ReplaceAllString(m.table("chain,mu,k", "CHAIN,X,DICE", turns, -0.3), "($1)"), "is not a number"},
		// Two readings
		{m.table("draw,team,a,b", "DRAW,LETTER,X,X", turns, 0), "add --chain-column team"},
		{m.table("iter,z,mu", "ROW,CHAIN,X", stacked(200, 200), 0), "add --chain-column z"},
		{m.table("g,mu", "CHAIN,X", stacked(slices.Repeat([]int{30}, 40)...), 0), "add --chain-column g"},
		{m.table("mu,_frequency", "X,DICE", one, 0), "weighted rows"},
		{m.table(",mu,mu\nchain,1,2\ndraw,,", "ROW,X,X", one, 0), "several rows of headings"},
		{m.table("par,val", "LETTER,X", turns, 0), "add --chain-column par"},
		{m.table("chain,par,x", "1,LETTER,X", turns, 0), "long form"},
		{m.table("chain,draw,j,x", "1,DRAW,CHAIN,X", turns, 0), "long form"},
		{m.table("g,mu", "CHAIN,X", stacked(90, 100, 70), 0), "add --chain-column g"},
		{m.table("phase,a,b", "LETTER,X,X", stacked(90, 300), 0), "add --chain-column phase"},
		{m.table("chain,mu", "DICE,X", one, 0), "add --chain-column chain"},
		{m.table("s,mu", "0.CHAIN,X", blocks, 0), "may be a variable that is stuck"},
		{slow.table("mu", "X", interleaved(2, 500), 0), "add --walkers 2"},
		{m.table("mu", "X", interleaved(2, 2000), 3), "add --walkers 2"},
		{m.shuffleRows(slow.table("n,mu", "DRAW,X", one, 0)), "sort it"},
		{m.shuffleRows(slow.table("chain,n,mu", "CHAIN,DRAW,X", turns, 0)), "sort it"},
		{m.table("walker,mu", "CHAIN,X", interleaved(1025, 3), 0), "limit of 1024 chains"},
	} {
		if got := reading(load(c.table, chainfile.Options{}, "-")); !strings.Contains(got, c.want) {
			t.Errorf("%.50q:\n got %s\nwant %s", c.table, got, c.want)
		}
	}
}

func TestFlagsSettleTheReading(t *testing.T) {
	m := newMaker(1, 0)
	turns := interleaved(4, 100)
	for _, c := range []struct {
		table  string
		layout format.Layout
		want   string
	}{
		{m.table("par,val", "LETTER,X", turns, 0), format.Layout{ChainColumn: "par"}, "4x100 [val]"},
		{m.table("", "X,CHAIN", stacked(90, 100, 70), 0), format.Layout{ChainColumn: "V2"}, "3x90 [V1]"},
		{m.table("g,n,mu", "CHAIN,DRAW,X", turns, 0), format.Layout{ChainColumn: "none"}, "1x400 [g mu]"},
		{m.table("a,b,mu", "CHAIN,DICE,X", turns, 0), format.Layout{ChainColumn: "a,b"}, "16x"},
		{m.table("mu", "X", turns, 0), format.Layout{Walkers: 4}, "4x100 [mu]"},
		{m.table("mu", "X", turns, 5), format.Layout{Walkers: 1}, "1x400 [mu]"},
		{m.table("g,mu", "CHAIN,X", turns, 0), format.Layout{ChainColumn: "gg"}, "--chain-column: unknown column"},
	} {
		if got := reading(load(c.table, chainfile.Options{Layout: c.layout}, "-")); !strings.Contains(got, c.want) {
			t.Errorf("%.50q:\n got %s\nwant %s", c.table, got, c.want)
		}
	}
}

func TestEachRowGoesToItsOwnChain(t *testing.T) {
	m := newMaker(1, 0.5)
	for _, template := range []string{"CHAIN,X", "DRAW,X", "X,X"} {
		for _, order := range [][]int{interleaved(5, 200), stacked(200, 200, 200, 200, 200)} {
			if template == "X,X" && order[1] == 0 {
				continue // nothing shows where such chains begin
			}
			r, err := load(m.table("a,b", template, order, 100), chainfile.Options{Variables: []string{"b"}}, "-")
			if err != nil {
				t.Fatal(err)
			}
			for c, values := range r.Record.Select(draws.AfterWarmup).Values(0, nil) {
				if len(values) != 200 || slices.Min(values) < 100*float64(c)-10 || slices.Max(values) > 100*float64(c)+10 {
					t.Errorf("%s: chain %d has %d draws from %v to %v", template, c, len(values), slices.Min(values), slices.Max(values))
				}
			}
		}
	}
}

func TestWalkersShowInTheAutocorrelation(t *testing.T) {
	for _, walkers := range []int{3, 4, 10, 32, 100, 500} {
		for _, correlation := range []float64{0.3, 0.9, 0.999} {
			table := newMaker(uint64(walkers), correlation).table("a", "X", interleaved(walkers, max(2000/walkers, 20)), 0)
			if got, want := reading(load(table, chainfile.Options{}, "-")), fmt.Sprintf("table %dx", walkers); !strings.HasPrefix(got, want) {
				t.Errorf("%d walkers with correlation %v: %s", walkers, correlation, got)
			}
		}
	}
	// Thinned until independent, they show only if one is stuck apart.
	m := newMaker(1, 0)
	var stuck strings.Builder
	for _, walker := range interleaved(32, 200) {
		fmt.Fprintln(&stuck, m.NormFloat64()+10*float64(walker/31))
	}
	if got := reading(load(stuck.String(), chainfile.Options{}, "-")); !strings.HasPrefix(got, "table 32x200") {
		t.Errorf("one stuck walker: %s", got)
	}
}

func TestOneChainIsNotTakenForWalkers(t *testing.T) {
	for seed := range uint64(120) {
		correlation := []float64{0, 0.5, 0.99, -0.5, -0.9, -0.99}[seed%6]
		table := newMaker(seed, correlation).table("a", "X", stacked(50+20*int(seed)), 0)
		if got := reading(load(table, chainfile.Options{}, "-")); !strings.HasPrefix(got, "table 1x") {
			t.Errorf("seed %d, correlation %v: %s", seed, correlation, got)
		}
	}
}

func TestAGrowingTableIsReadAgainAsItsShapeShows(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		folder := t.TempDir()
		options := chainfile.Options{Follow: true, Capacity: chainfile.Watching}
		r := chainfile.Open(t.Context(), []string{filepath.Join(folder, "*.csv")}, nil, options)
		m := newMaker(1, 0)
		tables := map[string][]string{}
		for _, name := range []string{"a.csv", "b.csv"} {
			tables[name] = strings.SplitAfter(m.table("n,mu", "DRAW,X", stacked(50, 50), 0), "\n")
		}
		for _, step := range []struct {
			name string
			rows int
			want string
		}{
			{"a.csv", 3, "1x3 [n mu]"},
			{"b.csv", 30, "2x0 [mu]"},
			{"a.csv", 40, "2x40 [mu]"},
			{"a.csv", 100, "3x50 [mu]"},
		} {
			text := strings.Join(tables[step.name][:step.rows+1], "")
			if err := os.WriteFile(filepath.Join(folder, step.name), []byte(text), 0o600); err != nil {
				t.Fatal(err)
			}
			followASecond(t, r)
			if got := reading(r, nil); !strings.Contains(got, step.want) {
				t.Fatalf("with %d rows in %s: got %s, want %s", step.rows, step.name, got, step.want)
			}
		}
	})
}

// oddTable makes a table of any mix of columns, in any order of rows, with a few cells spoilt.
func (m maker) oddTable() string {
	headings := []string{"", "a", "b", "mu", "chain", "run", "iteration", "draw", "time", "value", "weight",
		"lp__", "divergent", "energy", "treedepth__", "Gen", "x_chain1", "x_chain2"}
	cells := []string{"CHAIN", "LETTER", "SEED", "DRAW", "ROW", "ROW%8", "ROW/10", "DICE", "FLAG", "TOTAL", "X", "7"}
	spoilt := []string{"", "NA", "inf", "-1", "1e300", "word"}
	var header, template []string
	for range 1 + m.IntN(5) {
		header = append(header, headings[m.IntN(len(headings))])
		template = append(template, cells[m.IntN(len(cells))])
	}
	chains, length := 1+m.IntN(4), 1+m.IntN(50)
	orders := [][]int{
		interleaved(chains, length), m.shuffled(interleaved(chains, length)),
		stacked(length, length), stacked(length, 1+m.IntN(50), length),
	}
	table := m.table(strings.Join(header, ","), strings.Join(template, ","), orders[m.IntN(len(orders))], 0)
	lines := strings.Split(table, "\n")
	for range m.IntN(3) {
		row := min(m.IntN(len(lines)), m.IntN(2)*len(lines)+1) // often the first
		parts := strings.Split(lines[row], ",")
		parts[m.IntN(len(parts))] = spoilt[m.IntN(len(spoilt))]
		lines[row] = strings.Join(parts, ",")
	}
	return strings.Join(lines, "\n")
}

// FuzzTell reaches the patterns that only show in dozens of rows, which random bytes seldom make.
func FuzzTell(f *testing.F) {
	for seed := range uint64(10) {
		f.Add(seed)
	}
	layouts := []format.Layout{{}, {}, {}, {ChainColumn: "1"}, {ChainColumn: format.NoChainColumn}, {Walkers: 1}, {Walkers: 3}}
	f.Fuzz(func(t *testing.T, seed uint64) {
		m := newMaker(seed, 0.5)
		for range 100 {
			table, layout := m.oddTable(), layouts[m.IntN(len(layouts))]
			r, err := load(table, chainfile.Options{Layout: layout}, "-")
			if err != nil && strings.Contains(err.Error(), "internal error") {
				t.Fatalf("%v, with %+v, on\n%s", err, layout, table)
			}
			if err != nil {
				continue
			}
			if names := slices.Sorted(slices.Values(r.Record.Names)); len(slices.Compact(names)) < len(r.Record.Names) {
				t.Fatalf("two variables share a name in %v, from\n%s", r.Record.Names, table)
			}
		}
	})
}
