package numpy

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"mixwell/internal/chainfile/format"
	"mixwell/internal/chainfile/text"
	"mixwell/internal/rows"
	"mixwell/internal/usage"
	"mixwell/internal/words"
	"mixwell/sampler/diag"
)

// An .npz may state its number of chains, in a member with one of these names.
const (
	walkersName = "nwalkers"
	chainsName  = "nchains"
)

// run is the draws in one version of a file, and what they are taken for.
type run struct {
	*table
	meaning text.NumberTable
	// description says how the arrays were read. It stays the same as the run grows.
	description string
}

// findRun works out which arrays are the draws, and what their axes are.
func findRun(f *file, in format.Input) (*run, error) {
	walkers, err := f.count(walkersName)
	if err != nil {
		return nil, err
	}
	chains, err := f.count(chainsName)
	if err != nil {
		return nil, err
	}
	statedChains := cmp.Or(in.Walkers, walkers, chains)

	g, err := chooseGroup(findGroups(f.arrays, statedChains, in), in)
	if err != nil {
		return nil, err
	}
	t, err := openTable(f, g, statedChains)
	if err != nil {
		return nil, err
	}
	r := &run{table: t, meaning: text.NumberTable{Writer: "NumPy"}}
	if t.hasChainAxis() {
		if in.Walkers > 0 && in.Walkers != t.chains {
			return nil, usage.InFlag("walkers", fmt.Errorf(
				"in %s, neither of the first two axes of %v is %d long", in.Name, g, in.Walkers))
		}
		r.meaning.Chains = t.chains
		// Independent chains are saved in the same shape, so only the file's own word will do.
		r.meaning.Ensemble = walkers == t.chains
	}
	r.meaning.Headings, err = g.headings(in)
	if err != nil {
		return nil, err
	}
	sentences := slices.Concat(r.describeAxes(statedChains > 0, in), r.describeSkipped(f))
	r.description = strings.Join(sentences, " ")
	return r, nil
}

// openTable unpacks a group, and checks it against the limits.
func openTable(f *file, g group, statedChains int) (*table, error) {
	if g.width() > rows.MaxColumns {
		return nil, fmt.Errorf("%v makes %s columns, more than the limit of %s",
			g, words.Count(g.width()), words.Count(rows.MaxColumns))
	}
	for _, a := range g.arrays {
		if err := f.unpack(a); err != nil {
			return nil, err
		}
	}
	drawAxis, err := findDrawAxis(g, statedChains)
	if err != nil {
		return nil, err
	}
	t := newTable(g, drawAxis)
	if t.chains > format.MaxChains {
		return nil, fmt.Errorf("%v has %s chains, more than the limit of %s",
			g, words.Count(t.chains), words.Count(format.MaxChains))
	}
	return t, nil
}

// describeAxes says what each axis was taken for and, if there is room for doubt, how to change it.
func (r *run) describeAxes(chainsAreStated bool, in format.Input) []string {
	axes := []string{"draws"}
	if r.hasChainAxis() {
		chains := words.Plural(r.chains, diag.ChainNoun(r.meaning.Ensemble))
		axes = slices.Insert(axes, 1-r.drawAxis, chains)
	}
	first := r.arrays[0]
	if first.member == nil && first.rank() > len(r.leading) {
		axes = append(axes, words.Plural(r.columns, "column"))
	} else if r.columns > len(r.arrays) {
		axes = append(axes, "elements")
	}
	sentences := []string{"Axes: " + strings.Join(axes, " × ") + "."}

	deep := slices.IndexFunc(r.arrays, isDeep)
	isStated := chainsAreStated || in.ChainColumn != ""
	isSettled := isStated || r.drawAxis == 1 || slices.ContainsFunc(r.arrays, isWholeRun)
	if deep < 0 || isSettled {
		return sentences
	}
	a := r.arrays[deep]
	advice := fmt.Sprintf("the chains, add --walkers %d.", a.shape[1])
	if r.hasChainAxis() {
		advice = "not the chains, add --chain-column none."
	}
	return append(sentences, "If the second axis of "+a.name+" is "+advice)
}

func (r *run) describeSkipped(f *file) []string {
	isRead := map[*array]bool{}
	notNumbers := slices.Clone(f.unusable)
	for _, a := range r.arrays {
		isRead[a] = true
		notNumbers = append(notNumbers, a.skipped...)
	}
	var otherShapes []string
	for _, a := range f.arrays {
		if !isRead[a] && a.name != walkersName && a.name != chainsName {
			otherShapes = append(otherShapes, a.name)
		}
	}

	var sentences []string
	add := func(reason string, names []string) {
		if len(names) > 0 {
			sentences = append(sentences,
				"Skipped, as "+reason+": "+words.Plain(words.List(names))+".")
		}
	}
	add("of another shape", otherShapes)
	add("empty or not real numbers", notNumbers)
	add("pickled", f.pickled)
	return sentences
}
