package main

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"reflect"
	"strings"
	"unicode/utf8"
)

// Above any real document: the kernel's largest filter stack is 256 KiB, and argv and the environment a few MiB.
const maxDocumentBytes = 16 << 20

// readStrictly decodes a JSON file that every reader would understand alike. encoding/json alone would accept a key in
// another letter case, a repeated key and null, and so could enforce something other than what the analyzer read.
// A field is required unless it is tagged omitempty.
func readStrictly(step, name string, into any) error {
	file, err := os.Open(name)
	if err != nil {
		return inStep(step, err)
	}
	defer file.Close()
	text, err := io.ReadAll(io.LimitReader(file, maxDocumentBytes+1))
	switch {
	case err != nil:
		return inStep(step, err)
	case len(text) > maxDocumentBytes:
		return stepErrorf(step, "it is larger than %d MiB", maxDocumentBytes>>20)
	case !utf8.Valid(text):
		return stepErrorf(step, "it is not UTF-8")
	}
	if err := json.Unmarshal(text, into); err != nil {
		return inStep(step, err)
	}
	// A newer version explains unknown keys better than the keys do.
	if b, ok := into.(*bundle); ok && b.Version > bundleVersion {
		return b.checkVersion()
	}
	return inStep(step, checkShape(json.NewDecoder(bytes.NewReader(text)), reflect.TypeOf(into), ""))
}

// checkShape walks one value, which has already been decoded as type t.
func checkShape(d *json.Decoder, t reflect.Type, at string) error {
	for t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	token, err := d.Token()
	switch {
	case err != nil:
		return err
	case token == nil:
		return fmt.Errorf("%q is null", at)
	case token == json.Delim('['):
		if t.Elem().Kind() == reflect.Uint8 {
			return fmt.Errorf("%q must be base64", at)
		}
		for i := 0; d.More() && err == nil; i++ {
			err = checkShape(d, t.Elem(), fmt.Sprintf("%s[%d]", at, i))
		}
	case token == json.Delim('{'):
		err = checkObject(d, t, strings.TrimPrefix(at+".", "."))
	default:
		return nil
	}
	if err == nil {
		_, err = d.Token()
	}
	return err
}

func checkObject(d *json.Decoder, t reflect.Type, prefix string) error {
	seen := map[string]bool{}
	for d.More() {
		token, err := d.Token()
		if err != nil {
			return err
		}
		key := token.(string)
		if seen[key] {
			return fmt.Errorf("%q is repeated", prefix+key)
		}
		seen[key] = true
		member, err := memberType(t, key)
		if err != nil {
			return fmt.Errorf("%w %q", err, prefix+key)
		}
		if err := checkShape(d, member, prefix+key); err != nil {
			return err
		}
	}
	for i := 0; t.Kind() == reflect.Struct && i < t.NumField(); i++ {
		if key, _, optional := strings.Cut(t.Field(i).Tag.Get("json"), ","); !optional && !seen[key] {
			return fmt.Errorf("%q is absent", prefix+key)
		}
	}
	return nil
}

func memberType(t reflect.Type, key string) (reflect.Type, error) {
	if t.Kind() == reflect.Map {
		return t.Elem(), nil
	}
	for i := range t.NumField() {
		if name, _, _ := strings.Cut(t.Field(i).Tag.Get("json"), ","); name == key {
			return t.Field(i).Type, nil
		}
	}
	return nil, errors.New("unknown key")
}
