package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"mixwell/internal/chainfile"
	"mixwell/internal/chainfile/format"
	"mixwell/internal/derive"
	"mixwell/internal/draws"
	"mixwell/internal/usage"
)

// fileFlags say how chain files are read.
type fileFlags struct {
	derived     []string
	against     againstFlag
	burnin      string
	variables   []string
	chainColumn string
	walkers     string
	names       string

	allStatistics bool // the command shows the statistics, so they are read even if not named
}

func (f *fileFlags) bind(flags *pflag.FlagSet) {
	flags.StringVar(&f.burnin, "burnin", "",
		"drop `N` rows, or a share such as 10%, from the start of each chain (default: by format)")
	flags.StringArrayVar(&f.variables, "var", nil,
		"use only these variables: `NAMES` or patterns, such as mu,tau or 'theta*'; "+
			"'!y_rep' leaves out")
	flags.StringArrayVar(&f.derived, "derive", nil,
		"add a variable by a `FORMULA` of the others, such as 'gap = a - b'")
	f.against.bind(flags)
	flags.StringVar(&f.chainColumn, "chain-column", "",
		"the column of this `NAME` says which chain a row is in; none is one chain "+
			"(default: told from the values)")
	flags.StringVar(&f.walkers, "walkers", "",
		"`N` chains take turns row by row, as in emcee's flattened output "+
			"(default: told from the values)")
	flags.StringVar(&f.names, "names", "",
		"the `NAMES` of the columns of an array, or of a table with no header, such as a,b,c")
}

// given returns the name of a flag that has been given and applies only to files, or "".
func (f *fileFlags) given() string {
	switch {
	case f.burnin != "":
		return "burnin"
	case f.derived != nil:
		return "derive"
	case f.against.paths != nil:
		return "against"
	case f.chainColumn != "":
		return "chain-column"
	case f.walkers != "":
		return "walkers"
	case f.names != "":
		return "names"
	}
	return ""
}

// options checks the flags, and turns them into options for reading.
func (f *fileFlags) options() (chainfile.Options, error) {
	derived, err := derive.Parse(f.derived)
	if err != nil {
		return chainfile.Options{}, err
	}
	if err := f.against.check(); err != nil {
		return chainfile.Options{}, err
	}
	options := chainfile.Options{Variables: f.variables, Derived: derived, Against: f.against.paths}
	options.AllStatistics = f.allStatistics
	options.ChainColumn = f.chainColumn
	if strings.EqualFold(f.chainColumn, format.NoChainColumn) {
		options.ChainColumn = format.NoChainColumn
	}
	if f.walkers != "" {
		walkers, err := usage.ParseCount(f.walkers, 1, format.MaxChains)
		if err != nil {
			return chainfile.Options{}, usage.InFlag("walkers", err)
		}
		options.Walkers = walkers
	}
	if f.names != "" {
		names, err := format.ParseNames(f.names)
		if err != nil {
			return chainfile.Options{}, usage.InFlag("names", err)
		}
		options.Names = names
	}
	if f.burnin != "" {
		burnin, err := chainfile.ParseBurnin(f.burnin)
		if err != nil {
			return chainfile.Options{}, usage.InFlag("burnin", err)
		}
		options.Burnin = &burnin
	}
	return options, nil
}

// load reads finished files. The zero capacity keeps every draw.
func (f *fileFlags) load(
	cmd *cobra.Command, paths []string, capacity draws.Capacity,
) (*chainfile.FileSet, error) {
	options, err := f.options()
	if err != nil {
		return nil, err
	}
	options.Capacity = capacity
	return chainfile.Load(cmd.Context(), paths, cmd.InOrStdin(), options)
}

// tellOf describes the files on standard error, and adds any more lines that are given.
func tellOf(cmd *cobra.Command, files *chainfile.FileSet, more ...string) error {
	return say(cmd.ErrOrStderr(), slices.Concat(files.Account(), more)...)
}
