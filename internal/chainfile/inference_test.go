package chainfile_test

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"mixwell/internal/chainfile"
	"mixwell/internal/chainfile/format"
	"mixwell/internal/draws"
	"mixwell/internal/fault"
)

// bracketNegatives writes negative numbers as an accountant does: -1.5 becomes (1.5).
func bracketNegatives(table string) string {
	return regexp.MustCompile(`-([\d.]+)`).ReplaceAllString(table, "($1)")
}

// commentOutRow turns the row that begins with a given cell into a comment.
func commentOutRow(table, firstCell string) string {
	return strings.Replace(table, "\n"+firstCell+",", "\n#", 1)
}

func TestRolesAreInferredFromTheValues(t *testing.T) {
	m := newTableMaker(1, 0)
	sticky := newTableMaker(2, 0.9)

	// Some orders of the rows
	turns := interleaved(4, 100)
	blocks := stacked(100, 100, 100, 100)
	one := stacked(400)
	fortyShortChains := stacked(slices.Repeat([]int{30}, 40)...)
	sixtyShortChains := stacked(slices.Repeat([]int{30}, 60)...)

	// Each want is part of what shapeOrError gives.
	cases := []struct{ table, want string }{
		// Chains
		{table: m.table("g,mu", "CHAIN,X", turns), want: "4x100 [mu] Chains: g."},
		{table: m.table("mu,tag", "X,SEED", blocks), want: "4x100 [mu] Chains: tag."},
		{table: m.table("", "CHAIN X X", turns), want: "4x100 [V2 V3] Chains: column 1."},
		{table: m.table("", "LETTER,X,X", blocks), want: "4x100 [V2 V3] Chains: column 1."},
		{table: m.table("g,mu", "CHAIN.0,X", turns[:398]), want: "4x100 [mu]"},
		{table: m.table("who,mu", "chain LETTER,X", turns), want: "4x100 [mu] Chains: who."},
		{
			table: m.table("chain,mu", "CHAIN,X", stacked(90, 100, 70)),
			want:  "3x90 [mu] Chains: chain.",
		},
		{
			table: m.table("g,n,mu", "CHAIN,DRAW,X", stacked(90, 100, 70)),
			want:  "3x90 [mu] Chains: g. Counters: n.",
		},
		{
			table: m.table("g,n,mu", "CHAIN,DRAW,X", m.shuffled(stacked(90, 100))),
			want:  "[mu] Chains: g. Counters: n.",
		},
		{
			table: m.table("chain,mu", "CHAIN,X", m.shuffled(stacked(100, 100))),
			want:  "2x100 [mu] Chains: chain.",
		},
		{
			table: m.table("chain,seed,mu", "CHAIN,SEED,X", turns),
			want:  "4x100 [mu] Chains: chain, seed.",
		},
		{
			table: m.table("g,mu", "CHAIN,X", slices.Repeat(stacked(20, 20, 20), 5)),
			want:  "3x100 [mu] Chains: g.",
		},
		{
			table: m.table("g,a,b", "LETTER,X,X", slices.Repeat(stacked(5, 5), 20)),
			want:  "2x100 [a b] Chains: g.",
		},
		{
			table: m.table("h,g,mu", "ROW/200,CHAIN,X", slices.Repeat(stacked(100, 100), 2)),
			want:  "4x100 [mu] Chains: h, g.",
		},
		{
			table: m.table("rep,g,mu", "ROW/200,CHAIN,X", slices.Repeat(stacked(100, 100), 2)),
			want:  "4x100 [mu] Chains: rep, g.",
		},
		{
			table: m.table("n,stage,mu", "ROW%200,CHAIN,X", slices.Repeat(stacked(100, 100), 2)),
			want:  "2x200 [stage mu]",
		},
		{
			table: m.table("iter,g,mu", "ROW,CHAIN,X", slices.Repeat(stacked(20, 20), 5)),
			want:  "add --chain-column g",
		},
		{
			table: m.table("g,mu", "SEED,X", slices.Repeat(stacked(20, 20, 20), 5)),
			want:  "3x100 [mu] Chains: g.",
		},
		{
			table: m.table("n,k,mu", "ROW%200,CHAIN,X", slices.Repeat(stacked(200, 200), 2)),
			want:  "4x200 [k mu]",
		},
		{
			table: m.table("g,mu", "CHAIN,X", withoutRow(interleaved(4, 100), 201)),
			want:  "4x100 [mu] Chains: g.",
		},
		{
			table: m.table("g,mu", "CHAIN,X", append(interleaved(4, 80), interleaved(3, 20)...)),
			want:  "4x100 [mu] Chains: g.",
		},
		{
			table: m.table("g,a,b", "LETTER,X,X", withoutRow(interleaved(2, 100), 51)),
			want:  "2x100 [a b] Chains: g.",
		},
		{
			table: m.table("n,mu", "DRAW,X", blocks),
			want:  "4x100 [mu] Counters: n. A new chain begins wherever n starts again.",
		},
		{table: m.table("n,mu", "DRAW,X", stacked(90, 100)), want: "2x90 [mu]"},
		{table: m.table("n,mu", "DRAW,X", turns), want: "4x100 [mu] Chains: 4 walkers"},
		{
			table: sticky.table("a,b,mu", "DRAW,CHAIN,X", interleaved(60, 30)),
			want:  "60x30 [mu] Chains: b. Counters: a.",
		},
		{
			table: sticky.table("a,b,mu", "DRAW,CHAIN,X", sixtyShortChains),
			want:  "60x30 [mu] Chains: b. Counters: a.",
		},
		{table: m.table("Iteration\tg\tmu", "DRAW\tCHAIN\tX", turns), want: "table 4x100 [mu]"},
		{table: m.table("lp__,mu,g", "X,X,CHAIN", blocks), want: "4x100 [lp__ mu] Chains: g."},
		{
			table: m.table("mu_chain1,mu_chain2,s_chain1,s_chain2", "X,X,X,X", one),
			want:  "2x400 [mu s] Chains: 2 side by side",
		},
		{table: m.table("1.mu,2.mu,3.mu", "X,X,X", one), want: "3x400 [mu]"},
		{
			table: strings.Repeat(m.table("mu", "X", one), 3),
			want:  "3x400 [mu] A new chain begins wherever the header comes again.",
		},
		{table: strings.Repeat(m.table("chain,mu", "CHAIN,X", turns), 2), want: "8x100 [mu]"},
		{
			table: m.table("g,mu", "CHAIN,X", m.shuffled(interleaved(4, 400))),
			want:  "4x400 [mu] Chains: g.",
		},
		{
			table: sticky.table("chain,mu", "1,X", interleaved(8, 200)),
			want:  "8x200 [mu] Chains: chain, 8 walkers",
		},

		// One chain, beside columns that look like chains but count something else
		{
			table: sticky.table("iter,block,mu", "ROW,ROW%8,X", one),
			want:  "1x400 [mu] Counters: iter, block.",
		},
		{
			table: m.table("iter,era,mu", "ROW,ROW/10,X", one),
			want:  "1x400 [mu] Counters: iter, era.",
		},
		{
			table: m.table("iter,clock,mu", "ROW,12:00:ROW/37,X", one),
			want:  "1x400 [mu] Counters: iter. Skipped, as text: clock.",
		},
		{table: m.table("elapsed,mu", "ROW/10,X", one), want: "1x400 [mu] Counters: elapsed."},

		// Counters
		{
			table: m.table(",t,accepts,mu", "ROW,DRAW000,TOTAL,X", one),
			want:  "1x400 [mu] Counters: column 1, t, accepts.",
		},
		{table: m.table("", "DRAW.5 X", one), want: "1x400 [V2] Counters: column 1."},
		{
			table: commentOutRow(m.table("n,mu", "DRAW0,X", one), "2000"),
			want:  "lacks n 2,000, before line 202.",
		},

		// Variables
		{
			table: m.table("draw,iter,energy,chain", "X,X,X,X", one),
			want:  "1x400 [draw iter energy chain] ",
		},
		{
			table: m.table("k,state,step,mu", "DICE,FLAG,DICE,X", one),
			want:  "1x400 [k state step mu] ",
		},
		{
			table: m.table(".chain,chain,draw,mu", "CHAIN,DICE,DICE,X", turns),
			want:  "4x100 [chain draw mu]",
		},
		{table: m.table("chain,k,mu", "CHAIN,CHAIN,X", turns), want: "4x100 [k mu]"},
		{table: m.table("k,mu", "CHAIN,X", stacked(150, 250)), want: "1x400 [k mu]"},
		{table: m.table("weight,mu", "X,X", one), want: "1x400 [weight mu]"},
		{
			table: m.table("a,,a,a#2,tag,spare", "X,X,X,X,hello,", one),
			want:  "[a V2 a#3 a#2] Skipped, as text: tag. Skipped, as empty: spare.",
		},
		{table: m.table("iter,k,mu", "DRAW,SEED,X", blocks), want: "4x100 [k mu]"},
		{table: m.table("iter,k,mu", "DRAW,TOTAL,X", one), want: "1x400 [k mu]"},

		// Statistics
		{
			table: m.table("mu,is_divergent", "X,FLAG", one),
			want:  "[mu] Sampler statistics: is_divergent.",
		},
		{table: m.table("mu,divergence", "X,X", one), want: "[mu divergence]"},
		{
			table: m.table("energy,diverging", "X,FLAG", one),
			want:  "[energy] Sampler statistics: diverging.",
		},
		{
			table: m.table("mu,energy,diverging,tree_depth", "X,X,FLAG,DICE", one),
			want:  "[mu] Sampler statistics: energy, diverging, tree_depth.",
		},
		{
			table: m.table("lp,energy,diverging,tree_depth", "X,X,FLAG,DICE", one),
			want:  "[lp energy] Sampler",
		},
		{
			table: m.table("lp,accept_stat,divergent,mu", "X,X,FLAG,X", one),
			want:  "[lp mu] Sampler statistics: accept_stat, divergent.",
		},

		// Draws in a strange form are bad cells, and not a column of text
		{
			table: bracketNegatives(m.withOffset(-0.3).table("chain,mu,k", "CHAIN,X,DICE", turns)),
			want:  "is not a number",
		},

		// Tables that are ambiguous, or are not draws
		{
			table: m.table("draw,team,a,b", "DRAW,LETTER,X,X", turns),
			want:  "add --chain-column team",
		},
		{
			table: m.table("iter,z,mu", "ROW,CHAIN,X", stacked(200, 200)),
			want:  "add --chain-column z",
		},
		{table: m.table("g,mu", "CHAIN,X", fortyShortChains), want: "add --chain-column g"},
		{table: m.table("mu,_frequency", "X,DICE", one), want: "weighted rows"},
		{
			table: m.table(",mu,mu\nchain,1,2\ndraw,,", "ROW,X,X", one),
			want:  "several rows of headings",
		},
		{table: m.table("par,val", "LETTER,X", turns), want: "add --chain-column par"},
		{table: m.table("chain,par,x", "1,LETTER,X", turns), want: "long form"},
		{table: m.table("chain,draw,j,x", "1,DRAW,CHAIN,X", turns), want: "long form"},
		{table: m.table("g,mu", "CHAIN,X", stacked(90, 100, 70)), want: "add --chain-column g"},
		{
			table: m.table("phase,a,b", "LETTER,X,X", stacked(90, 300)),
			want:  "add --chain-column phase",
		},
		{table: m.table("chain,mu", "DICE,X", one), want: "add --chain-column chain"},
		{table: m.table("s,mu", "0.CHAIN,X", blocks), want: "may be a variable that is stuck"},
		{table: sticky.table("mu", "X", interleaved(2, 500)), want: "add --walkers 2"},
		{table: m.withOffset(3).table("mu", "X", interleaved(2, 2000)), want: "add --walkers 2"},
		{table: m.shuffleRows(sticky.table("n,mu", "DRAW,X", one)), want: "sort it"},
		{table: m.shuffleRows(sticky.table("chain,n,mu", "CHAIN,DRAW,X", turns)), want: "sort it"},
		{
			table: m.table("walker,mu", "CHAIN,X", interleaved(1025, 3)),
			want:  "limit of 1024 chains",
		},
	}
	for _, c := range cases {
		got := shapeOrError(c.table, chainfile.Options{})
		if !strings.Contains(got, c.want) {
			t.Errorf("%.50q:\n got %s\nwant %s", c.table, got, c.want)
		}
	}
}

func TestFlagsOverrideTheInference(t *testing.T) {
	m := newTableMaker(1, 0)
	turns := interleaved(4, 100)
	cases := []struct {
		table string
		flags format.ChainOptions
		want  string
	}{
		{
			table: m.table("par,val", "LETTER,X", turns),
			flags: format.ChainOptions{ChainColumn: "par"},
			want:  "4x100 [val]",
		},
		{
			table: m.table("", "X,CHAIN", stacked(90, 100, 70)),
			flags: format.ChainOptions{ChainColumn: "V2"},
			want:  "3x90 [V1]",
		},
		{
			table: m.table("g,n,mu", "CHAIN,DRAW,X", turns),
			flags: format.ChainOptions{ChainColumn: "none"},
			want:  "1x400 [g mu]",
		},
		{
			table: m.table("a,b,mu", "CHAIN,DICE,X", turns),
			flags: format.ChainOptions{ChainColumn: "a,b"},
			want:  "16x",
		},
		{
			table: m.table("mu", "X", turns),
			flags: format.ChainOptions{Walkers: 4},
			want:  "4x100 [mu]",
		},
		{
			table: m.withOffset(5).table("mu", "X", turns),
			flags: format.ChainOptions{Walkers: 1},
			want:  "1x400 [mu]",
		},
		{
			table: m.table("g,mu", "CHAIN,X", turns),
			flags: format.ChainOptions{ChainColumn: "gg"},
			want:  "--chain-column: unknown column",
		},
	}
	for _, c := range cases {
		got := shapeOrError(c.table, chainfile.Options{ChainOptions: c.flags})
		if !strings.Contains(got, c.want) {
			t.Errorf("%.50q:\n got %s\nwant %s", c.table, got, c.want)
		}
	}
}

func TestEachRowGoesToItsOwnChain(t *testing.T) {
	// The chains lie far apart, so a value shows which chain it is from.
	const length, offset, tolerance = 200, 100, 10
	m := newTableMaker(1, 0.5).withOffset(offset)
	turns := interleaved(5, length)
	blocks := stacked(length, length, length, length, length)
	cases := []struct {
		template string
		order    []int
	}{
		{template: "CHAIN,X", order: turns},
		{template: "CHAIN,X", order: blocks},
		{template: "DRAW,X", order: turns},
		{template: "DRAW,X", order: blocks},
		{template: "X,X", order: turns}, // in blocks, nothing would show where the chains begin
	}
	for _, c := range cases {
		table := m.table("a,b", c.template, c.order)
		set, err := loadText(table, chainfile.Options{Variables: []string{"b"}})
		if err != nil {
			t.Fatal(err)
		}
		for chain, values := range set.Record.Select(draws.AfterWarmup).Values(0, nil) {
			mean := offset * float64(chain)
			lowest, highest := slices.Min(values), slices.Max(values)
			if len(values) != length || lowest < mean-tolerance || highest > mean+tolerance {
				t.Errorf("%s: chain %d has %d draws from %v to %v",
					c.template, chain, len(values), lowest, highest)
			}
		}
	}
}

func TestWalkersShowInTheAutocorrelation(t *testing.T) {
	for _, walkers := range []int{3, 4, 10, 32, 100, 500} {
		for _, correlation := range []float64{0.3, 0.9, 0.999} {
			length := max(2000/walkers, 20)
			m := newTableMaker(uint64(walkers), correlation)
			table := m.table("a", "X", interleaved(walkers, length))
			got := shapeOrError(table, chainfile.Options{})
			if !strings.HasPrefix(got, fmt.Sprintf("table %dx", walkers)) {
				t.Errorf("%d walkers with correlation %v: %s", walkers, correlation, got)
			}
		}
	}
}

// Walkers whose draws are independent can be found only if one is stuck away from the others.
func TestOneStuckWalkerShowsThemAll(t *testing.T) {
	const walkers = 32
	m := newTableMaker(1, 0)
	var table strings.Builder
	for _, walker := range interleaved(walkers, 200) {
		x := m.NormFloat64()
		if walker == walkers-1 {
			x += 10
		}
		fmt.Fprintln(&table, x)
	}
	got := shapeOrError(table.String(), chainfile.Options{})
	if !strings.HasPrefix(got, "table 32x200") {
		t.Errorf("got %s", got)
	}
}

func TestOneChainIsNotTakenForWalkers(t *testing.T) {
	correlations := []float64{0, 0.5, 0.99, -0.5, -0.9, -0.99}
	for seed := range 120 {
		correlation := correlations[seed%len(correlations)]
		length := 50 + 20*seed
		table := newTableMaker(uint64(seed), correlation).table("a", "X", stacked(length))
		got := shapeOrError(table, chainfile.Options{})
		if !strings.HasPrefix(got, "table 1x") {
			t.Errorf("seed %d, correlation %v: %s", seed, correlation, got)
		}
	}
}

// FuzzInference makes tables from a seed. That reaches the patterns which take dozens of rows to
// show, and which random bytes seldom make.
func FuzzInference(f *testing.F) {
	for seed := range uint64(10) {
		f.Add(seed)
	}
	flagChoices := []format.ChainOptions{
		{}, {}, {}, // no flags is the commonest case
		{ChainColumn: "1"},
		{ChainColumn: format.NoChainColumn},
		{Walkers: 1},
		{Walkers: 3},
	}
	f.Fuzz(func(t *testing.T, seed uint64) {
		m := newTableMaker(seed, 0.5)
		for range 100 {
			table := m.randomTable()
			flags := pickOne(m, flagChoices)
			set, err := loadText(table, chainfile.Options{ChainOptions: flags})
			if _, panicked := errors.AsType[*fault.Panic](err); panicked {
				t.Fatalf("%v, with %+v, on\n%s", err, flags, table)
			}
			if err == nil && hasDuplicates(set.Record.Names) {
				t.Fatalf("two variables share a name in %v, from\n%s", set.Record.Names, table)
			}
		}
	})
}

func hasDuplicates(names []string) bool {
	distinct := slices.Compact(slices.Sorted(slices.Values(names)))
	return len(distinct) < len(names)
}
