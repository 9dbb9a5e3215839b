package main

import (
	"errors"
	"fmt"
	"go/ast"
	"io/fs"
	"path"
	"slices"
	"strconv"
	"strings"
)

// embed resolves a file's //go:embed patterns, by the go command's rules.
func (l *loader) embed(pkg *Package, file *ast.File) {
	for _, group := range file.Comments {
		for _, comment := range group.List {
			name, arguments := directive(comment)
			if name != "embed" {
				continue
			}
			for _, pattern := range splitPatterns(arguments) {
				if err := l.embedPattern(pkg, pattern); err != nil {
					l.reject(comment.Pos(), "pattern %s: %v", pattern, err)
				}
			}
		}
	}
}

// splitPatterns stops at a bad quotation, which the compiler reports.
func splitPatterns(arguments string) (patterns []string) {
	for rest := strings.TrimSpace(arguments); rest != ""; rest = strings.TrimSpace(rest) {
		word := strings.Fields(rest)[0]
		pattern := word
		if rest[0] == '"' || rest[0] == '`' {
			var err error
			if word, err = strconv.QuotedPrefix(rest); err != nil {
				break
			}
			pattern, _ = strconv.Unquote(word)
		}
		patterns, rest = append(patterns, pattern), rest[len(word):]
	}
	return patterns
}

func (l *loader) embedPattern(pkg *Package, pattern string) error {
	glob, all := strings.CutPrefix(pattern, "all:")
	if _, err := path.Match(glob, ""); err != nil || glob == "." || !fs.ValidPath(glob) {
		return errors.New("invalid pattern syntax")
	}
	folder := folderFS(pkg.Folder)
	matches, _ := fs.Glob(folder, glob)
	var names []string
	for _, match := range matches {
		found, err := embeddedBelow(folder, match, all)
		if err != nil {
			return err
		}
		names = append(names, found...)
	}
	if len(names) == 0 {
		return errors.New("no matching files found")
	}
	for _, name := range names {
		data, err := l.reader.bytes(path.Join(pkg.Folder, name))
		if err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
		// A Go file that is also compiled must stay the text that was checked.
		if _, staged := l.result.Files[path.Join(pkg.Folder, name)]; !staged {
			l.result.Files[path.Join(pkg.Folder, name)] = data
		}
	}
	if pkg.Embeds == nil {
		pkg.Embeds = map[string][]string{}
	}
	slices.Sort(names)
	pkg.Embeds[pattern] = slices.Compact(names)
	return nil
}

var versionControl = []string{".bzr", ".git", ".hg", ".svn"}

// embeddedBelow lists the files that one match of a pattern stands for.
func embeddedBelow(folder fs.FS, match string, all bool) (names []string, err error) {
	isModule := func(name string) bool {
		_, err := fs.Stat(folder, path.Join(name, "go.mod"))
		return err == nil
	}
	for name := match; name != "."; name = path.Dir(name) {
		info, err := fs.Lstat(folder, name)
		switch {
		case err != nil || !info.IsDir() && !info.Mode().IsRegular():
			return nil, fmt.Errorf("cannot embed irregular file %s", name)
		case slices.Contains(versionControl, path.Base(name)):
			return nil, fmt.Errorf("cannot embed %s: invalid name %s", match, path.Base(name))
		case isModule(name):
			return nil, fmt.Errorf("cannot embed %s: in different module", match)
		}
	}
	err = fs.WalkDir(folder, match, func(name string, entry fs.DirEntry, err error) error {
		if err != nil {
			return err
		}
		base := entry.Name()
		hidden := name != match && (!all && (base[0] == '.' || base[0] == '_') || slices.Contains(versionControl, base))
		switch {
		case entry.IsDir() && (hidden || isModule(name)):
			return fs.SkipDir
		case len(names) > maxFiles:
			return fmt.Errorf("more than %d files", maxFiles)
		case entry.Type().IsRegular() && !hidden:
			names = append(names, name)
		}
		return nil
	})
	if err == nil && len(names) == 0 {
		err = fmt.Errorf("cannot embed directory %s: contains no embeddable files", match)
	}
	return names, err
}
