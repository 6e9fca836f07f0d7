package syntax

import (
	"slices"
	"strings"

	"mixwell/internal/suggest"
)

// Arguments matches the arguments of a call to params, by position or by name.
// The result has one entry for each of params, which is nil if the call leaves it out.
//
// Books disagree on whether gamma and exponential take a rate or a scale, so a
// parameter called "rate" of those two must be named. If the call says scale=,
// the result holds the expression 1/scale.
func (n *Node) Arguments(params []string) ([]*Node, error) {
	matched := make([]*Node, len(params))
	for position, arg := range n.Args {
		i, err := n.paramIndex(params, position)
		if err != nil {
			return nil, err
		}
		if arg.Keyword == "scale" && i == n.ambiguousRate(params) {
			arg = rateFromScale(arg)
		}
		if matched[i] != nil {
			return nil, arg.Errorf("%s is given twice", params[i])
		}
		matched[i] = arg
	}
	return matched, nil
}

// paramIndex returns the index in params of the parameter that the call's argument at a
// position sets.
func (n *Node) paramIndex(params []string, position int) (int, error) {
	arg := n.Args[position]
	rate := n.ambiguousRate(params)
	switch {
	case arg.Keyword == "scale" && rate >= 0:
		return rate, nil
	case arg.Keyword != "":
		i := slices.Index(params, arg.Keyword)
		if i < 0 {
			return 0, n.unknownKeyword(arg, params)
		}
		return i, nil
	case position >= len(params):
		return 0, arg.Errorf("too many arguments: write %s(%s)", n.Text, strings.Join(params, ", "))
	case position == rate:
		return 0, arg.Errorf(
			"books disagree on this argument of %s: name it, as rate= or scale=", n.Text)
	}
	return position, nil
}

func (n *Node) unknownKeyword(arg *Node, params []string) error {
	choices := slices.Clone(params)
	if n.takesRateOrScale() {
		choices = append(choices, "scale")
	}
	return arg.Errorf("%v", suggest.Unknown("argument of "+n.Text, arg.Keyword, choices))
}

func (n *Node) takesRateOrScale() bool {
	name := strings.ToLower(n.Text)
	return name == "gamma" || name == "exponential"
}

// ambiguousRate returns the index in params of a rate that could be mistaken for a scale,
// or -1 if there is none.
func (n *Node) ambiguousRate(params []string) int {
	if !n.takesRateOrScale() {
		return -1
	}
	return slices.Index(params, "rate")
}

// rateFromScale returns the expression 1/scale.
func rateFromScale(scale *Node) *Node {
	one := &Node{Position: scale.Position, Kind: Number, Value: 1}
	return &Node{
		Position: scale.Position,
		Kind:     Binary,
		Text:     "/",
		Args:     []*Node{one, scale},
		Keyword:  "scale",
	}
}
