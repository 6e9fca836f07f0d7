package chainfile

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"mixwell/internal/chainfile/text"
	"mixwell/internal/fault"
)

// errOnlyCompanions is the error if every file that was named, such as a CODA index, only goes with
// chain files. If any chain files are named as well, such files are skipped without a word.
var errOnlyCompanions = errors.New("it only describes chain files: name those instead")

// discoverer finds the files that the user's paths stand for, and starts a source for each.
type discoverer struct {
	sender
	paths   []string // as the user gave them
	stdin   io.Reader
	options Options

	seen       map[string]bool // the cleaned paths that have a source
	latestTurn turn            // that of the latest source
}

// discover runs on a goroutine of its own. It expands any patterns that the shell has left. If
// files are being followed, it keeps doing so, to pick up new ones.
func (d *discoverer) discover() {
	defer fault.Catch(d.sendError)
	d.scan(true)
	for d.options.Follow && slices.ContainsFunc(d.paths, IsPattern) {
		if err := waitForNextPoll(d.ctx); err != nil {
			return
		}
		d.scan(false)
	}
}

// scan looks through all the paths once, and starts a source for each new file.
func (d *discoverer) scan(isFirstScan bool) {
	var sources []*source
	for _, given := range d.paths {
		for _, path := range expandPath(given, d.options.Follow) {
			isNamedAlone := path == given && len(d.paths) == 1
			if d.shouldRead(path, isNamedAlone, isFirstScan) {
				sources = append(sources, d.addSource(path))
			}
		}
	}
	if len(d.seen) == 0 && !d.options.Follow {
		d.sendError(fmt.Errorf("%s: %w", Name(d.paths[0]), errOnlyCompanions))
	}
	// The sources start only now, so that the set knows of every file before any of them finishes.
	for _, s := range sources {
		go s.readAndReport()
	}
}

// shouldRead reports whether a path is a chain file that has no source yet. If it is not, and the
// user should know why, it sends an error or a note.
func (d *discoverer) shouldRead(path string, isNamedAlone, isFirstScan bool) bool {
	if text.IsCompanion(path) {
		if isNamedAlone {
			d.sendError(fmt.Errorf("%s: %w", Name(path), errOnlyCompanions))
		}
		return false
	}
	if d.seen[filepath.Clean(path)] {
		if isFirstScan {
			d.sendError(fmt.Errorf("%s is named twice, and a chain always agrees with itself",
				Name(path)))
		}
		return false
	}
	if !isNamedAlone && text.IsPooledByJAGS(path) {
		if isFirstScan {
			const why = " is left out: it is not a chain, but what JAGS pools over them all."
			d.send(Event{skippedFileNote: Name(path) + why})
		}
		return false
	}
	return true
}

// addSource makes a source for a file, and tells the set about the file.
func (d *discoverer) addSource(path string) *source {
	// A file that is followed may not even exist yet, so the others must not wait for it.
	if d.options.Follow {
		d.latestTurn = turn{}
	}
	d.latestTurn = d.latestTurn.next()
	s := &source{
		sender:    d.sender,
		fileIndex: len(d.seen),
		path:      path,
		options:   d.options,
		stdin:     d.stdin,
		turn:      d.latestTurn,
	}
	d.seen[filepath.Clean(path)] = true
	d.send(Event{newFile: path})
	return s
}

func exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// IsPattern reports whether a path has wildcards in it, and is not the name of a file.
func IsPattern(path string) bool { return strings.ContainsAny(path, "*?[") && !exists(path) }

// expandPath returns the files that a pattern or a GetDist root stands for. Any other path stands
// for itself. So does a pattern that matches nothing, unless mayMatchNothing is set, so that
// opening it gives an error.
func expandPath(path string, mayMatchNothing bool) []string {
	if path != stdinPath && !exists(path) {
		if chains := text.ChainsOfRoot(path); chains != nil {
			return chains
		}
	}
	if IsPattern(path) {
		matches, err := filepath.Glob(path)
		if err == nil && (len(matches) > 0 || mayMatchNothing) {
			return matches
		}
	}
	return []string{path}
}
