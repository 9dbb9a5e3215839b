package time

import (
	"errors"
	"internal/stringslite"
	"syscall"
)

func loadLinkedZone(name string) (*Location, error) {
	data, err := readLinkedZone(name)
	if err != nil {
		return nil, errors.New("unknown time zone " + name)
	}
	return LoadLocationFromTZData(name, []byte(data))
}

// initLocalFromLinkedZones takes the zone that TZ names, or else UTC.
func initLocalFromLinkedZones() {
	localLoc.name = "UTC"
	if name, _ := syscall.Getenv("TZ"); name != "" {
		if zone, err := loadLinkedZone(stringslite.TrimPrefix(name, ":")); err == nil {
			localLoc = *zone
		}
	}
}
