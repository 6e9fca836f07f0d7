package cli

import (
	"github.com/spf13/pflag"

	"mixwell/internal/estimate"
	"mixwell/internal/usage"
	"mixwell/ui/view"
)

// densityFlags say what is marked on the density pane.
type densityFlags struct{ interval, hdi, threshold string }

func (f *densityFlags) bind(flags *pflag.FlagSet) {
	flags.StringVar(&f.interval, "interval", "",
		"show the central interval of this `MASS`, such as 0.9 or 90%")
	flags.StringVar(&f.hdi, "hdi", "", "show the highest-density interval of this `MASS`")
	flags.StringVar(&f.threshold, "threshold", "",
		"show the probability that the variable is above `X`")
}

func (f *densityFlags) parseInto(options *view.Options) (err error) {
	if f.threshold != "" {
		threshold, err := view.ParseThreshold(f.threshold)
		if err != nil {
			return usage.InFlag("threshold", err)
		}
		options.Threshold = &threshold
	}
	switch {
	case f.interval != "" && f.hdi != "":
		return usageErrorf("give only one of --interval and --hdi")
	case f.interval != "":
		options.Interval.Mass, err = estimate.ParseMass(f.interval)
		return usage.InFlag("interval", err)
	case f.hdi != "":
		options.Interval, err = parseHDIFlag(f.hdi)
		return err
	}
	return nil
}
