package format

import (
	"errors"
	"fmt"
	"strings"

	"mixwell/internal/usage"
	"mixwell/internal/varname"
	"mixwell/internal/words"
)

// ParseNames reads the value of --names. A comma inside brackets belongs to the name.
func ParseNames(list string) ([]string, error) {
	names := varname.SplitList(list, func(string) bool { return false })
	seen := map[string]bool{}
	for i := range names {
		name := strings.TrimSpace(names[i])
		if name == "" {
			return nil, errors.New("a name is empty")
		}
		if seen[name] {
			return nil, fmt.Errorf("%s is given twice", name)
		}
		seen[name] = true
		names[i] = name
	}
	return names, nil
}

// WrongNameCount is the error if the user's names do not fit what the file has, such as
// "3 columns".
func (in Input) WrongNameCount(has string) error {
	return usage.InFlag("names", fmt.Errorf("it gives %s, but %s has %s",
		words.Plural(len(in.Names), "name"), in.Name, has))
}

// RefuseNames is for a file that has names of its own. It is an error to give it others, unless
// they may be meant for the other run.
func (in Input) RefuseNames() error {
	if in.Names == nil || in.HasOtherRun {
		return nil
	}
	return usage.InFlag("names", fmt.Errorf(
		"%s has names of its own, and this flag is for an array or a table with none", in.Name))
}
