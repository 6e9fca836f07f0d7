package model

import (
	"slices"
	"strings"

	"mixwell/internal/suggest"
	"mixwell/internal/words"
	"mixwell/sampler/syntax"
)

// spell writes a tree as text, with no spaces. Equal trees are spelled alike.
func spell(tree *syntax.Node) string {
	switch tree.Kind {
	case syntax.Number:
		return words.Exact(tree.Value)
	case syntax.Label:
		return `"` + tree.Text + `"`
	case syntax.Negate:
		return "-" + spellOperand(tree.Args[0])
	case syntax.Binary:
		return spellOperand(tree.Args[0]) + tree.Text + spellOperand(tree.Args[1])
	case syntax.Call:
		return tree.Text + "(" + spellList(tree.Args) + ")"
	case syntax.Index:
		return spellOperand(tree.Args[0]) + "[" + spellList(tree.Args[1:]) + "]"
	case syntax.List:
		return "[" + spellList(tree.Args) + "]"
	case syntax.Slice:
		return spell(tree.Args[0]) + ":" + spell(tree.Args[1])
	case syntax.Omitted:
		return ""
	}
	return tree.Text
}

func spellOperand(tree *syntax.Node) string {
	if slices.Contains([]syntax.Kind{syntax.Binary, syntax.Negate}, tree.Kind) {
		return "(" + spell(tree) + ")"
	}
	return spell(tree)
}

func spellList(trees []*syntax.Node) string {
	spellItem := func(item *syntax.Node) string {
		if item.Keyword != "" {
			return item.Keyword + "=" + spell(item)
		}
		return spell(item)
	}
	return strings.Join(suggest.Names(trees, spellItem), ",")
}
