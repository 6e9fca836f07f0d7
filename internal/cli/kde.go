package cli

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"strings"

	"github.com/spf13/cobra"

	"mixwell/internal/config"
	"mixwell/internal/draws"
	"mixwell/internal/estimate"
	"mixwell/internal/usage"
	"mixwell/kde"
)

type kdeFlags struct {
	reading   fileFlags
	bandwidth string
	bounds    string
	grid      string
}

func kdeCommand() *cobra.Command {
	var f kdeFlags
	cmd := &cobra.Command{
		Use:     "kde FILE...",
		Short:   "Write one variable's density estimate as CSV",
		Example: "  mixwell kde --var tau --bounds 0:inf output_*.csv",
		Args:    arguments(1, -1),
		RunE:    f.run,
	}
	flags := cmd.Flags()
	f.reading.bind(flags)
	flags.StringVar(&f.bandwidth, "bandwidth", "", config.BandwidthUsage)
	flags.StringVar(&f.bounds, "bounds", "",
		"the variable's known limits, `LO:HI`, at which the estimate is corrected")
	flags.StringVar(&f.grid, "grid", "",
		"`LO:HI:N` gives N points, both ends included (default: 512 over the body of the draws)")
	return cmd
}

func (f *kdeFlags) run(cmd *cobra.Command, paths []string) error {
	options, err := f.options()
	if err != nil {
		return err
	}
	grid, err := parseGrid(f.grid)
	if err != nil {
		return usage.InFlag("grid", err)
	}
	files, err := f.reading.load(cmd, paths, draws.Capacity{})
	if err != nil {
		return err
	}
	table, err := tabulateDensity(files, options, grid)
	if err != nil {
		return err
	}
	writeErr := say(cmd.OutOrStdout(), table.csvLines()...)
	return errors.Join(writeErr, tellOf(cmd, files, table.notes()...))
}

func (f *kdeFlags) options() (kde.Options, error) {
	bandwidth, err := parseBandwidthFlag(f.bandwidth)
	if err != nil {
		return kde.Options{}, err
	}
	// Whoever gives a bandwidth or a grid wants a smooth curve, even of a discrete variable.
	options := kde.Options{Bandwidth: bandwidth, Discrete: f.bandwidth == "" && f.grid == ""}
	if f.bounds == "" {
		return options, nil
	}
	// The bounds may be written NAME=LO:HI, as for a run. The name is ignored.
	afterName := f.bounds[strings.LastIndex(f.bounds, "=")+1:]
	lo, hi, err := config.ParseRange(afterName)
	if err != nil {
		return kde.Options{}, usage.InFlag("bounds", err)
	}
	options.Bounds = kde.Bounds{Lo: lo, Hi: hi}
	return options, nil
}

// parseBandwidthFlag reads the value of --bandwidth. Empty text is auto.
func parseBandwidthFlag(text string) (kde.Bandwidth, error) {
	bandwidth, err := kde.ParseBandwidth(cmp.Or(text, "auto"))
	return bandwidth, usage.InFlag("bandwidth", err)
}

// parseGrid reads LO:HI:N. It returns nil for empty text.
func parseGrid(text string) ([]float64, error) {
	const maxPoints = 1_000_000
	if text == "" {
		return nil, nil
	}
	lastColon := max(strings.LastIndex(text, ":"), 0)
	lo, hi, err := config.ParseRange(text[:lastColon])
	if err != nil || math.IsInf(hi-lo, 0) {
		return nil, fmt.Errorf("%q is not LO:HI:N with finite LO below HI, such as 0:12:121", text)
	}
	points, err := usage.ParseCount(text[lastColon+1:], 2, maxPoints)
	if err != nil {
		return nil, fmt.Errorf("the number of points %w", err)
	}
	return evenGrid(lo, hi, points), nil
}

// evenGrid returns n evenly spaced points from lo to hi.
func evenGrid(lo, hi float64, n int) []float64 {
	roundingError := 1e-15 * (hi - lo)
	grid := make([]float64, n)
	for i := range grid {
		// Dividing last makes 0:1:11 give 0.3, and not 0.30000000000000004.
		grid[i] = (lo*float64(n-1-i) + hi*float64(i)) / float64(n-1)
		// A point meant to be 0 must be exact, or it could fall outside a bound at 0.
		if math.Abs(grid[i]) < roundingError {
			grid[i] = 0
		}
	}
	grid[0] = lo
	grid[n-1] = hi
	return grid
}

const defaultGridPoints = 512

// defaultGrid covers all the draws, and a margin for the smoothing. It leaves out tails that are
// so long that the body of the draws would get too few points.
func defaultGrid(marginal *estimate.Marginal) []float64 {
	density := marginal.Density
	body := marginal.Window
	margin := 3 * density.Bandwidth
	longestTail := 2 * body.Width()
	lo := max(density.Quantile(0)-margin, body.Lo-longestTail, marginal.Support.Lo)
	hi := min(density.Quantile(1)+margin, body.Hi+longestTail, marginal.Support.Hi)
	return evenGrid(lo, hi, defaultGridPoints)
}
