package cli

import (
	"cmp"
	"strings"

	"github.com/spf13/pflag"

	"mixwell/internal/suggest"
	"mixwell/internal/usage"
	"mixwell/ui/view"
)

// forestFlags say how the forest view opens.
type forestFlags struct {
	byChain bool
	order   string
}

func orderNames() []string { return suggest.Names(view.Orders, view.Order.String) }

func (f *forestFlags) bind(flags *pflag.FlagSet) {
	flags.BoolVar(&f.byChain, "by-chain", false, "in the forest view, an interval for each chain")
	flags.StringVar(&f.order, "sort", "",
		"the `ORDER` of the forest view: "+strings.Join(orderNames(), ", "))
}

// apply sets the forest's options. If any is given, that view opens unless another was named.
func (f *forestFlags) apply(views *view.Options) error {
	order, err := view.ParseOrder(cmp.Or(f.order, view.AsDeclared.String()))
	if err != nil {
		return usage.InFlag("sort", err)
	}
	views.Forest = view.ForestOptions{ByChain: f.byChain, Order: order}
	if f.byChain || f.order != "" {
		views.View = cmp.Or(views.View, view.ForestName)
	}
	return nil
}
