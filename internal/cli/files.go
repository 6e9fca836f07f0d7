package cli

import (
	"runtime/debug"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"mixwell/internal/chainfile"
	"mixwell/internal/draws"
	"mixwell/internal/run"
)

// fileFlags say how chain files are read.
type fileFlags struct {
	burnin    string
	variables []string
}

func (f *fileFlags) bind(flags *pflag.FlagSet) {
	flags.StringVar(&f.burnin, "burnin", "", "drop `N` rows, or a share such as 10%, from the start of each chain (default: by format)")
	flags.StringArrayVar(&f.variables, "var", nil, "use only these variables: `NAMES` or patterns, such as mu,tau or 'theta*'")
}

func (f *fileFlags) options() (chainfile.Options, error) {
	options := chainfile.Options{Variables: f.variables}
	if f.burnin == "" {
		return options, nil
	}
	burnin, err := chainfile.ParseBurnin(f.burnin)
	options.Burnin = &burnin
	return options, run.Blame("burnin", err)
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
	return say(cmd.ErrOrStderr(), slices.Concat([]string{files.Describe()}, files.Notes, more)...)
}
