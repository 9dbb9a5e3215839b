print(["it's", 'say "x"', "'\"", "\\\n\t\0\x7f\x80\xa0é\u200b😀", "\ud800"], ascii("é😀"), len("\ud800"), ord("\udfff"), "a" < "é" < "😀")
