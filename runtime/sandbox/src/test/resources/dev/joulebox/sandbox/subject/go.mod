module subject

go 1.26
