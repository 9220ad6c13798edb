libinternal_la_SOURCES += \
	lib/explain/addend.c \
	lib/explain/carried.c \
	lib/explain/chain.c \
	lib/explain/check.c \
	lib/explain/dynamic.c \
	lib/explain/evaluate.c \
	lib/explain/explain.c \
	lib/explain/explainer.h \
	lib/explain/observe.c \
	lib/explain/pointee.c \
	lib/explain/pointee.h \
	lib/explain/row.h \
	lib/explain/sequence.c \
	lib/explain/slot.c \
	lib/explain/steps.h \
	lib/explain/stubs.c \
	lib/explain/summary.c \
	lib/explain/witness.c
