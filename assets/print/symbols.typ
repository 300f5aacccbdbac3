// Sets each symbol on its own, to learn whether any font has it. See export/paper/typesetting.py.
#import "fonts.typ": fonts
#set text(font: fonts)
#for symbol in json(bytes(sys.inputs.data)) { par(symbol) }
