# shellcheck shell=sh
# with_types MACHINE BITS LSB|MSB TYPE...: makes types.o, whose .data has a relocation of each type.
# $symbol_type, $symbol_value and $table_type may be set.
with_types() {
    header="Machine: EM_$1, Class: ELFCLASS$2, Data: ELFDATA2$3, Type: ET_REL"
    shift 3
    content=$(printf 'c1c2c3c4c5c6c7c8%.0s' "$@")
    place=0
    yaml2obj-19 -o types.o <<END
--- !ELF
FileHeader: {$header}
Symbols: [{Name: sym, Type: ${symbol_type:-STT_OBJECT}, Section: .data, Value: ${symbol_value:-0x100011}}]
Sections:
- {Name: .data, Type: SHT_PROGBITS, Address: 0x5000, Content: $content}
- Name: .relocations
  Type: SHT_${table_type:-RELA}
  Info: .data
  Relocations:
$(for type; do
        echo "  - {Offset: $place, Symbol: sym, Type: $type, Addend: 0x2000003}"
        place=$((place + 8))
    done)
END
}
