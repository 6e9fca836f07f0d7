package cli

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"gonum.org/v1/gonum/floats"

	"mixwell/internal/draws"
	"mixwell/internal/estimate"
	"mixwell/internal/run"
	"mixwell/internal/usage"
	"mixwell/internal/words"
	"mixwell/kde"
)

type kdeFlags struct{ bandwidth, bounds, grid string }

func kdeCommand() *cobra.Command {
	var reading fileFlags
	var f kdeFlags
	cmd := &cobra.Command{
		Use:     "kde FILE...",
		Short:   "Write one variable's density estimate as CSV",
		Example: "  mixwell kde --var tau --bounds 0:inf output_*.csv",
		Args:    arguments(1, -1),
		RunE: func(cmd *cobra.Command, paths []string) error {
			options, grid, err := f.read()
			if err != nil {
				return err
			}
			files, err := reading.load(cmd, paths, draws.Capacity{})
			if err != nil {
				return err
			}
			lines, notes, err := densityCSV(files.Record, options, grid)
			if err != nil {
				return err
			}
			return errors.Join(say(cmd.OutOrStdout(), lines...), tellOf(cmd, files, notes...))
		},
	}
	reading.bind(cmd.Flags())
	cmd.Flags().StringVar(&f.bandwidth, "bandwidth", "", run.BandwidthUsage)
	cmd.Flags().StringVar(&f.bounds, "bounds", "", "the variable's known limits, `LO:HI`, at which the estimate is corrected")
	cmd.Flags().StringVar(&f.grid, "grid", "", "`LO:HI:N` gives N points, both ends included (default: 512 over the body of the draws)")
	return cmd
}

func (f *kdeFlags) read() (options kde.Options, grid []float64, err error) {
	if options.Bandwidth, err = kde.ParseBandwidth(cmp.Or(f.bandwidth, "auto")); err != nil {
		return options, nil, usage.InFlag("bandwidth", err)
	}
	options.Discrete = f.bandwidth == "" && f.grid == ""
	if f.bounds != "" {
		if options.Bounds.Lo, options.Bounds.Hi, err = run.ParseRange(f.bounds[strings.LastIndex(f.bounds, "=")+1:]); err != nil {
			return options, nil, usage.InFlag("bounds", err)
		}
	}
	if f.grid == "" {
		return options, nil, nil
	}
	const mostPoints = 1_000_000
	split := max(strings.LastIndex(f.grid, ":"), 0)
	lo, hi, err := run.ParseRange(f.grid[:split])
	if err != nil || math.IsInf(hi-lo, 0) {
		return options, nil, usage.InFlag("grid", fmt.Errorf("%q is not LO:HI:N with finite LO below HI, such as 0:12:121", f.grid))
	}
	n, err := usage.ParseCount(f.grid[split+1:], 2, mostPoints)
	if err != nil {
		return options, nil, usage.InFlag("grid", fmt.Errorf("the number of points %w", err))
	}
	return options, evenly(lo, hi, n), nil
}

// evenly divides last, so that 0:1:11 has 0.3 and not 0.30000000000000004.
func evenly(lo, hi float64, n int) []float64 {
	grid := make([]float64, n)
	for i := range grid {
		grid[i] = (lo*float64(n-1-i) + hi*float64(i)) / float64(n-1)
		if math.Abs(grid[i]) < 1e-15*(hi-lo) { // rounding must not put 0 outside an edge there
			grid[i] = 0
		}
	}
	grid[0], grid[n-1] = lo, hi
	return grid
}

func densityCSV(record *draws.Record, options kde.Options, grid []float64) (lines, notes []string, err error) {
	candidates := slices.DeleteFunc(slices.Clone(record.Names), func(name string) bool { return name == "lp__" && len(record.Names) > 1 })
	if len(candidates) > 1 {
		return nil, nil, usage.InFlag("var", errors.New("choose one of "+words.List(candidates)))
	}
	name := candidates[0]
	v := slices.Index(record.Names, name)
	values := slices.Concat(record.Select(draws.AfterWarmup).Values(v, nil)...)
	if b := options.Bounds; b != (kde.Bounds{}) {
		if outside := floats.Count(func(x float64) bool { return x < b.Lo || x > b.Hi }, values); outside > 0 {
			return nil, nil, usage.InFlag("bounds", fmt.Errorf("%s has %s outside them", name, words.Plural(outside, "draw")))
		}
		if options.Bandwidth == kde.Scott || options.Bandwidth == kde.Silverman {
			notes = append(notes, "The "+options.Bandwidth.String()+" rule is the textbook estimate, which takes no account of bounds.")
		}
	}
	if skipped := floats.Count(func(x float64) bool { return math.IsNaN(x - x) }, values); skipped > 0 {
		notes = append(notes, "Left out: "+words.Plural(skipped, "non-finite value")+".")
	}
	study := estimate.MarginalOf(record, v, options)
	if study.Density == nil {
		return nil, nil, fmt.Errorf("%s has %w", name, kde.ErrTooFew)
	}
	var heights []float64
	if atoms := study.Density.Atoms; atoms != nil {
		kind := "discrete"
		if len(atoms) == 1 {
			kind = "constant"
		}
		grid, notes = nil, append(notes, name+" is "+kind+", so each row is a value and its share of the draws, with no smoothing.")
		for _, atom := range atoms {
			grid, heights = append(grid, atom.Value), append(heights, atom.Share)
		}
	} else {
		if grid == nil {
			grid = defaultGrid(study)
		}
		heights, notes = study.Density.On(grid), append(notes, "Bandwidth "+words.Number(study.Density.Bandwidth, 4)+".")
		notes = append(notes, edgeNotes(study.Density.Bounds, options.Bounds)...)
		notes = append(notes, gridNotes(study.Density, grid, heights)...)
	}
	lines = []string{"x,density"}
	for i, x := range grid {
		lines = append(lines, fmt.Sprintf("%v,%v", x, heights[i]))
	}
	return lines, notes, nil
}

// edgeNotes tells of each bound that was found in the draws, and not given.
func edgeNotes(used, given kde.Bounds) (notes []string) {
	for _, end := range []struct{ used, given float64 }{{used.Lo, given.Lo}, {used.Hi, given.Hi}} {
		if !math.IsInf(end.used, 0) && (given == kde.Bounds{} || end.used != end.given) {
			notes = append(notes, "The draws stop sharply, so the density is taken to end at "+words.Number(end.used, 6)+".")
		}
	}
	return notes
}

// gridNotes says what a curve through the heights, on an even grid, would not show.
func gridNotes(density *kde.Estimate, grid, heights []float64) (notes []string) {
	last, step := len(grid)-1, grid[1]-grid[0]
	share, area := density.Shares(grid[0], grid[last])[0], step*(floats.Sum(heights)-(heights[0]+heights[last])/2)
	if share < 1-1e-9 {
		notes = append(notes, words.Percent(1-share)+" of the draws lie outside the grid.")
	}
	if step > density.Bandwidth && math.Abs(area-share) > 0.05 {
		notes = append(notes, "Each height is right, but the grid is too coarse to draw or sum the curve by: give a narrower or finer --grid.")
	}
	return notes
}

// defaultGrid covers all the draws and the kernels' reach, unless far tails would leave the body too few points.
func defaultGrid(study *estimate.Marginal) []float64 {
	const points = 512
	density, body := study.Density, study.Window
	lo := max(density.Quantile(0)-3*density.Bandwidth, body.Lo-2*body.Width())
	hi := min(density.Quantile(1)+3*density.Bandwidth, body.Hi+2*body.Width())
	return evenly(max(lo, study.Support.Lo), min(hi, study.Support.Hi), points)
}
