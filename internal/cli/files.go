package cli

import (
	"runtime/debug"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"mixwell/internal/chainfile"
	"mixwell/internal/chainfile/format"
	"mixwell/internal/draws"
	"mixwell/internal/usage"
)

// fileFlags say how chain files are read.
type fileFlags struct {
	burnin               string
	variables            []string
	chainColumn, walkers string
}

func (f *fileFlags) bind(flags *pflag.FlagSet) {
	flags.StringVar(&f.burnin, "burnin", "", "drop `N` rows, or a share such as 10%, from the start of each chain (default: by format)")
	flags.StringArrayVar(&f.variables, "var", nil, "use only these variables: `NAMES` or patterns, such as mu,tau or 'theta*'")
	flags.StringVar(&f.chainColumn, "chain-column", "",
		"the column of this `NAME` says which chain a row is in; none is one chain (default: told from the values)")
	flags.StringVar(&f.walkers, "walkers", "",
		"`N` chains take turns row by row, as in emcee's flattened output (default: told from the values)")
}

// given returns the name of a flag that has been given and means nothing without files, if there is one.
func (f *fileFlags) given() string {
	switch {
	case f.burnin != "":
		return "burnin"
	case f.chainColumn != "":
		return "chain-column"
	case f.walkers != "":
		return "walkers"
	}
	return ""
}

func (f *fileFlags) options() (options chainfile.Options, err error) {
	options.Variables, options.ChainColumn = f.variables, f.chainColumn
	if strings.EqualFold(f.chainColumn, format.NoChainColumn) {
		options.ChainColumn = format.NoChainColumn
	}
	if f.walkers != "" {
		if options.Walkers, err = usage.ParseCount(f.walkers, 1, format.MaxChains); err != nil {
			return options, usage.InFlag("walkers", err)
		}
	}
	if f.burnin == "" {
		return options, nil
	}
	burnin, err := chainfile.ParseBurnin(f.burnin)
	options.Burnin = &burnin
	return options, usage.InFlag("burnin", err)
}

// load reads finished files. The zero capacity keeps every draw.
func (f *fileFlags) load(cmd *cobra.Command, paths []string, capacity draws.Capacity) (*chainfile.Run, error) {
	options, err := f.options()
	if err != nil {
		return nil, err
	}
	options.Capacity = capacity
	// Nearly all the heap is numbers that stay, so collecting often is cheap and spares as much memory again.
	debug.SetGCPercent(15)
	return chainfile.Load(cmd.Context(), paths, cmd.InOrStdin(), options)
}

// tellOf says on standard error what was read.
func tellOf(cmd *cobra.Command, files *chainfile.Run, more ...string) error {
	return say(cmd.ErrOrStderr(), slices.Concat([]string{files.Describe()}, files.Notes(), more)...)
}
