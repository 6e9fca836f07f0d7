package diag

import (
	"fmt"
	"strconv"
	"strings"

	"mixwell/internal/words"
)

// ChainNoun is the word for a chain, which in an ensemble is called a walker.
func ChainNoun(ofEnsemble bool) string {
	if ofEnsemble {
		return "walker"
	}
	return "chain"
}

func (e *Evidence) noun() string { return ChainNoun(e.Walkers) }

func (e *Evidence) chainLabel(chain int) string {
	if e.Labels == nil {
		return strconv.Itoa(chain + 1)
	}
	return e.Labels[chain]
}

// chainNames returns a phrase such as "chain 2" or "chains 1 and 3".
func (e *Evidence) chainNames(chains ...int) string {
	labels := make([]string, len(chains))
	for i, chain := range chains {
		labels[i] = e.chainLabel(chain)
	}
	return e.noun() + singularOrPlural(chains, " ", "s ") + words.List(labels)
}

// filesSentence says which files the chains are in, with a leading space.
// It is empty if their files are unknown or too many to list.
func (e *Evidence) filesSentence(chains ...int) string {
	const maxFiles = 2
	var files []string
	for _, chain := range chains {
		if chain < len(e.Files) && e.Files[chain] != "" {
			files = append(files, e.Files[chain])
		}
	}
	if len(files) == 0 || len(files) > maxFiles {
		return ""
	}
	subject := capitalise(e.chainNames(chains...))
	verb := singularOrPlural(chains, "is", "are")
	return fmt.Sprintf(" %s %s in %s.", subject, verb, words.List(files))
}

// singularOrPlural picks the form of a word that agrees with the number of chains.
func singularOrPlural(chains []int, singular, plural string) string {
	if len(chains) == 1 {
		return singular
	}
	return plural
}

// capitalise makes the first letter, which must be ASCII, upper case.
// It is not for text that starts with a variable's name, whose case must be kept.
func capitalise(text string) string { return strings.ToUpper(text[:1]) + text[1:] }
