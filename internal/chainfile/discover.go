package chainfile

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mixwell/internal/chainfile/text"
)

// errCompanion marks a file that goes with chain files, and is passed over when named beside them.
var errCompanion = errors.New("it only describes chain files: name those instead")

// discover starts a source for each path. A pattern that the shell left as it
// was is expanded here and, when following, again and again for new files.
func discover(ctx context.Context, paths []string, stdin io.Reader, options Options, events chan<- Event) {
	var order turns
	seen := map[string]bool{}
	tell := (&source{ctx: ctx, events: events}).send
	for first := true; first || options.Follow && pause(ctx) == nil; first = false {
		var found []*source
		for _, given := range paths {
			for _, path := range expand(given, options.Follow) {
				switch key := filepath.Clean(path); {
				case text.IsCompanion(path) && path == given && len(paths) == 1:
					tell(Event{err: fmt.Errorf("%s: %w", Name(path), errCompanion)})
				case seen[key] && first:
					tell(Event{err: fmt.Errorf("%s is named twice, and a chain always agrees with itself", Name(path))})
				case text.IsPooledByJAGS(path) && (path != given || len(paths) > 1):
					if first {
						tell(Event{passedOver: Name(path) + " is left out: it is not a chain, but what JAGS pools over them all."})
					}
				case !seen[key] && !text.IsCompanion(path):
					s := &source{ctx: ctx, index: len(seen), path: path, options: options, stdin: stdin, events: events}
					s.turn, s.passTurn = order.next(!options.Follow)
					seen[key], found = true, append(found, s)
					tell(Event{added: path})
				}
			}
		}
		if len(seen) == 0 && !options.Follow {
			tell(Event{err: fmt.Errorf("%s: %w", Name(paths[0]), errCompanion)})
		}
		for _, s := range found {
			go s.run()
		}
		if !slices.ContainsFunc(paths, isPattern) {
			return
		}
	}
}

func isPattern(path string) bool {
	_, err := os.Lstat(path)
	return err != nil && strings.ContainsAny(path, "*?[")
}

// expand returns the files that a pattern or a GetDist root stands for.
func expand(path string, mayBeEmpty bool) []string {
	if _, err := os.Lstat(path); err != nil && path != "-" {
		if chains := text.ChainsOfRoot(path); chains != nil {
			return chains
		}
	}
	if !isPattern(path) {
		return []string{path}
	}
	if matches, err := filepath.Glob(path); err == nil && (len(matches) > 0 || mayBeEmpty) {
		return matches
	}
	return []string{path}
}
