module prober

go 1.26
