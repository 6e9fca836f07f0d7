package cli

import (
	"io"

	mangocobra "github.com/muesli/mango-cobra"
	"github.com/muesli/roff"
	"github.com/spf13/cobra"
)

const manExitStatuses = "0 done, 1 failed, 2 wrong usage, " +
	"3 not converged (with --check or --until-converged)."

func manCommand() *cobra.Command {
	return &cobra.Command{
		Use:     "man",
		Short:   "Print the manual page",
		Example: "  mixwell man > mixwell.1",
		Args:    arguments(0, 0),
		RunE: func(cmd *cobra.Command, _ []string) error {
			page, err := mangocobra.NewManPage(1, cmd.Root())
			if err != nil {
				return err
			}
			page = page.WithSection("Exit status", manExitStatuses)
			_, err = io.WriteString(cmd.OutOrStdout(), page.Build(roff.NewDocument())+"\n")
			return err
		},
	}
}
