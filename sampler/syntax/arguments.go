package syntax

import (
	"slices"
	"strings"

	"mixwell/internal/suggest"
)

// Arguments matches a call's arguments to params, by position or by name.
// One that was left out is nil.
//
// Books disagree on whether gamma and exponential take a rate or a scale, so a
// parameter called "rate" of those two must be named. If the call says scale=,
// the result holds the expression 1/scale.
func (call *Node) Arguments(params []string) ([]*Node, error) {
	rate := -1
	choices := params
	if name := strings.ToLower(call.Text); name == "gamma" || name == "exponential" {
		rate = slices.Index(params, "rate")
		choices = append(slices.Clone(params), "scale")
	}
	matched := make([]*Node, len(params))
	for i, arg := range call.Args {
		switch {
		case arg.Keyword == "scale" && rate >= 0:
			one := &Node{Position: arg.Position, Kind: Number, Value: 1}
			i, arg = rate, &Node{Position: arg.Position, Kind: Binary, Text: "/", Args: []*Node{one, arg}, Keyword: "scale"}
		case arg.Keyword != "":
			if i = slices.Index(params, arg.Keyword); i < 0 {
				return nil, arg.Errorf("%v", suggest.Unknown("argument of "+call.Text, arg.Keyword, choices))
			}
		case i >= len(params):
			return nil, arg.Errorf("too many arguments: write %s(%s)", call.Text, strings.Join(params, ", "))
		case i == rate:
			return nil, arg.Errorf("books disagree on this argument of %s: name it, as rate= or scale=", call.Text)
		}
		if matched[i] != nil {
			return nil, arg.Errorf("%s is given twice", params[i])
		}
		matched[i] = arg
	}
	return matched, nil
}
