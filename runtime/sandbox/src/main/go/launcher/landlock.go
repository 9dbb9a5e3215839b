package main

import (
	"fmt"
	"syscall"
)

type landlock struct {
	ABI    int             `json:"abi"`
	Layers []landlockLayer `json:"layers"`
}

type landlockLayer struct {
	HandledFS  []string `json:"handledFs"`
	HandledNet []string `json:"handledNet"`
	Scoped     []string `json:"scoped"`
	Paths      []struct {
		Path   string   `json:"path"`
		Access []string `json:"access"`
	} `json:"paths"`
	Ports []struct {
		Port   uint16   `json:"port"`
		Access []string `json:"access"`
	} `json:"ports"`
}

// rights lists the rights of one kind in the order of their bits, each with the ABI that added it.
type rights []struct {
	name string
	abi  int
}

var (
	fsRights = rights{
		{"execute", 1}, {"write_file", 1}, {"read_file", 1}, {"read_dir", 1}, {"remove_dir", 1}, {"remove_file", 1},
		{"make_char", 1}, {"make_dir", 1}, {"make_reg", 1}, {"make_sock", 1}, {"make_fifo", 1}, {"make_block", 1},
		{"make_sym", 1}, {"refer", 2}, {"truncate", 3}, {"ioctl_dev", 5}, {"resolve_unix", 9},
	}
	netRights   = rights{{"bind_tcp", 4}, {"connect_tcp", 4}, {"bind_udp", 10}, {"connect_send_udp", 10}}
	scopeRights = rights{{"abstract_unix_socket", 6}, {"signal", 6}}
)

// mask unites named rights. It never drops one that the ABI lacks.
func (r rights) mask(abi int, names []string) (uint64, error) {
	table := map[string]uint64{}
	for bit, right := range r {
		if right.abi <= abi {
			table[right.name] = 1 << bit
		}
	}
	return bits(table, fmt.Sprintf("Landlock ABI %d right", abi), names)
}

func (r rights) checkedMask(abi int, names []string) uintptr {
	mask, _ := r.mask(abi, names)
	return uintptr(mask)
}

func (l *landlock) check() (err error) {
	note := func(_ uint64, e error) {
		if err == nil {
			err = e
		}
	}
	for _, layer := range l.Layers {
		note(fsRights.mask(l.ABI, layer.HandledFS))
		note(netRights.mask(l.ABI, layer.HandledNet))
		note(scopeRights.mask(l.ABI, layer.Scoped))
		for _, rule := range layer.Paths {
			note(fsRights.mask(l.ABI, rule.Access))
			note(0, checkPath("the Landlock path", rule.Path))
		}
		for _, rule := range layer.Ports {
			note(netRights.mask(l.ABI, rule.Access))
		}
	}
	return err
}

func landlockABI() (int, error) {
	const askVersion = 1
	return call(sysLandlockCreateRuleset, 0, 0, askVersion)
}

func (l *landlock) requireABI() error {
	if offered, err := landlockABI(); offered < l.ABI {
		if err != nil {
			return stepErrorf("landlock", "the bundle needs ABI %d, and this kernel has no Landlock: %w", l.ABI, err)
		}
		return stepErrorf("landlock", "the bundle needs ABI %d, and this kernel has ABI %d", l.ABI, offered)
	}
	return nil
}

func (l *landlock) restrict(s *script) {
	const rulePathBeneath, ruleNetPort = 1, 2
	s.step = "landlock"
	for _, layer := range l.Layers {
		handled := &[3]uintptr{
			fsRights.checkedMask(l.ABI, layer.HandledFS),
			netRights.checkedMask(l.ABI, layer.HandledNet),
			scopeRights.checkedMask(l.ABI, layer.Scoped),
		}
		ruleset := s.add("create a ruleset", sysLandlockCreateRuleset, pin(handled), len(handled)*8).result
		for _, rule := range layer.Paths {
			attr := &[2]uintptr{fsRights.checkedMask(l.ABI, rule.Access)}
			// Through a symbolic link, the grant would land on something that the bundle does not name.
			openPlainPath(s, rule.Path, rule.Path).result = &attr[1]
			s.add("grant "+rule.Path, sysLandlockAddRule, ruleset, rulePathBeneath, pin(attr))
			s.add("close "+rule.Path, syscall.SYS_CLOSE, &attr[1])
		}
		for _, rule := range layer.Ports {
			attr := &[2]uintptr{netRights.checkedMask(l.ABI, rule.Access), uintptr(rule.Port)}
			s.add(fmt.Sprint("grant port ", rule.Port), sysLandlockAddRule, ruleset, ruleNetPort, pin(attr))
		}
		s.add("restrict", sysLandlockRestrictSelf, ruleset)
	}
}
