package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/charmbracelet/x/ansi"
	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"mixwell/internal/config"
	"mixwell/internal/suggest"
	"mixwell/sampler"
)

// flagGroup is a heading of the help, and the names of the flags under it.
type flagGroup struct {
	heading string
	names   []string
}

// firstFlags are all that a beginner needs.
var firstFlags = flagGroup{
	heading: "First flags",
	names:   strings.Fields("target density sampler step-size chains seed"),
}

// flagGroups are for the flags that several commands share.
// A flag in none of them is the command's own, and comes first.
var flagGroups = []flagGroup{
	{
		heading: "Your own density or model",
		names:   strings.Fields("log-density bounds model model-text data rows prior exec"),
	},
	{
		heading: "The run",
		names:   strings.Fields("draws warmup start changes tune"),
	},
	{
		heading: "Options of samplers",
		names:   append(samplerOptionNames(), "target-accept"),
	},
	{
		heading: "Reading files",
		names:   strings.Fields("burnin derive against chain-column walkers names"),
	},
	{
		heading: "What is shown",
		names:   strings.Fields("view var interval hdi threshold fit sort by-chain bandwidth"),
	},
	{
		heading: "Teaching",
		names:   strings.Fields("speed paused at worked hide-truth mistake"),
	},
	{
		heading: "The terminal",
		names:   strings.Fields("glyphs no-mouse"),
	},
}

func samplerOptionNames() []string {
	return suggest.Names(config.SamplerOptions(), func(o sampler.Option) string { return o.Name })
}

// addCommands puts commands under a heading of the help.
func addCommands(root *cobra.Command, heading string, commands ...*cobra.Command) {
	root.AddGroup(&cobra.Group{ID: heading, Title: heading})
	for _, cmd := range commands {
		cmd.GroupID = heading
	}
	root.AddCommand(commands...)
}

// helpItem is a flag or a command, and what it does.
type helpItem struct{ name, about string }

// printUsage writes the part of the help that follows a command's description.
func printUsage(cmd *cobra.Command) error {
	var parts []string
	addList := func(heading string, items []helpItem) {
		if len(items) > 0 {
			parts = append(parts, heading+":\n"+listed(items))
		}
	}
	if cmd.HasParent() {
		parts = append(parts, "Usage:\n  "+cmd.UseLine())
	}
	if cmd.HasExample() {
		parts = append(parts, "Try:\n"+cmd.Example)
	}
	addList("Flags", ownFlags(cmd))
	addList(firstFlags.heading, flagsIn(cmd, firstFlags))
	for _, group := range cmd.Groups() {
		addList(group.Title, commandsIn(cmd, group.ID))
	}
	for _, group := range flagGroups {
		addList(group.heading, flagsIn(cmd, group))
	}
	addList("More commands", commandsIn(cmd, ""))
	if !cmd.HasParent() {
		parts = append(parts, "Each command has its own --help. --version prints the version.")
	}
	return say(cmd.OutOrStderr(), strings.Join(parts, "\n\n"))
}

// ownFlags are those that no group lists.
func ownFlags(cmd *cobra.Command) []helpItem {
	grouped := flagsIn(cmd, firstFlags)
	for _, group := range flagGroups {
		grouped = append(grouped, flagsIn(cmd, group)...)
	}
	var items []helpItem
	cmd.Flags().VisitAll(func(flag *pflag.Flag) {
		isCobras := flag.Annotations[cobra.FlagSetByCobraAnnotation] != nil
		item := describeFlag(flag)
		if !flag.Hidden && !isCobras && !slices.Contains(grouped, item) {
			items = append(items, item)
		}
	})
	return items
}

// flagsIn returns a command's flags of one group, if it has enough of them for a heading.
func flagsIn(cmd *cobra.Command, group flagGroup) []helpItem {
	var items []helpItem
	for _, name := range group.names {
		if flag := cmd.Flags().Lookup(name); flag != nil && !flag.Hidden {
			items = append(items, describeFlag(flag))
		}
	}
	if len(items) < 2 {
		return nil
	}
	return items
}

func describeFlag(flag *pflag.Flag) helpItem {
	value, about := pflag.UnquoteUsage(flag)
	name := strings.TrimSpace("--" + flag.Name + " " + value)
	if flag.Shorthand != "" {
		name = "-" + flag.Shorthand + ", " + name
	}
	return helpItem{name: name, about: about}
}

func commandsIn(parent *cobra.Command, groupID string) []helpItem {
	var items []helpItem
	for _, cmd := range parent.Commands() {
		if cmd.GroupID == groupID && cmd.IsAvailableCommand() {
			items = append(items, helpItem{name: cmd.CommandPath(), about: cmd.Short})
		}
	}
	return items
}

// listed sets items in two columns, which are the same in every list and fit a small terminal.
func listed(items []helpItem) string {
	const nameWidth, indent, width = 21, 25, 80
	var lines []string
	for _, item := range items {
		about := ansi.Wordwrap(item.about, width-indent, "")
		about = strings.ReplaceAll(about, "\n", "\n"+strings.Repeat(" ", indent))
		lines = append(lines, fmt.Sprintf("  %-*s  %s", nameWidth, item.name, about))
	}
	return strings.Join(lines, "\n")
}
