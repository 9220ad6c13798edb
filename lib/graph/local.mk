libinternal_la_SOURCES += \
	lib/graph/dominators.c \
	lib/graph/edges.c \
	lib/graph/fates.c \
	lib/graph/graph.c \
	lib/graph/graph.h \
	lib/graph/nodes.c \
	lib/graph/reach.c \
	lib/graph/roots.c \
	lib/graph/steps.h
