# A thin front for CMake. Each target first gets the Debian packages that it needs.
BUILD ?= build
PREFIX ?= /usr/local
CMAKE_FLAGS ?=
# For `make site`: where its tables are solved, and where the sources of its libraries are or go.
TABLES ?= $(BUILD)/tables
SOURCES ?= $(BUILD)/sources
SITE_GAMES = dobutsu $(if $(filter-out 0,$(MUSKETEERS)),musketeers)

CONFIGURE = cmake -S . -B $(BUILD) -G Ninja --log-level=WARNING $(CMAKE_FLAGS)
COMPILE = $(CONFIGURE) && cmake --build $(BUILD)

.NOTPARALLEL:
.PHONY: all run engine site test test-threads test-aarch64 bench lint fuzz install package wheel clean

all:
	@scripts/need-packages build
	@$(COMPILE) --target programs

run: all
	$(BUILD)/plywise solve dobutsu --force
	$(BUILD)/plywise probe dobutsu start

engine:
	@scripts/need-packages build site
	@scripts/unpack-sources $(SOURCES) libzstd xxhash jansson
	@cmake -S apps/site -B $(BUILD)/wasm -G Ninja --log-level=WARNING --no-warn-unused-cli \
		-DSOURCES=$(abspath $(SOURCES)) $(filter -DPLYWISE_WERROR=%,$(CMAKE_FLAGS))
	@cmake --build $(BUILD)/wasm

site: all engine
	@for game in $(SITE_GAMES); do $(BUILD)/plywise solve $$game --data $(TABLES) || exit; done
	@/usr/bin/python3 scripts/make-site.py $(BUILD) $(BUILD)/site $(SITE_GAMES:%=$(TABLES)/%.pwt)

# The page is not tested under the sanitizers.
test: $(if $(findstring PLYWISE_SANITIZE,$(CMAKE_FLAGS)),,engine)
	@scripts/need-packages build test
	@$(COMPILE)
	@scripts/with-fast-scratch scripts/test $(BUILD)

test-threads: all
	@scripts/need-packages test
	@cmake -S . -B $(BUILD)-thread -G Ninja --log-level=WARNING -DPLYWISE_SANITIZE=thread \
		$(CMAKE_FLAGS)
	@scripts/with-fast-scratch scripts/test-threads $(BUILD) $(BUILD)-thread

test-aarch64: CROSS = $(abspath $(BUILD))-aarch64
test-aarch64:
	@scripts/need-packages build aarch64
	@scripts/unpack-sysroot arm64 $(CROSS)/sysroot
	@cmake -S . -B $(CROSS) -G Ninja --log-level=WARNING -DCMAKE_SYSROOT=$(CROSS)/sysroot \
		--toolchain cmake/aarch64.cmake --no-warn-unused-cli -DPLYWISE_WERROR=ON $(CMAKE_FLAGS)
	@cmake --build $(CROSS)
	@PLYWISE_TEST_TABLES=$${PLYWISE_TEST_TABLES:-$(CROSS)/test-tables} \
		ctest --test-dir $(CROSS) --output-on-failure --timeout 1800 -j "$$(nproc)"

bench: engine
	@scripts/need-packages build bench
	@$(COMPILE) --target programs benchmarks
	@/usr/bin/python3 bench/run.py $(BUILD) $(ONLY)

lint: engine
	@scripts/need-packages build test lint
	@$(COMPILE)
	@/usr/bin/python3 scripts/check-imports.py $(BUILD)
	@scripts/lint $(BUILD)

fuzz:
	@scripts/need-packages build lint
	@scripts/fuzz $(or $(SECONDS_EACH),180) $(ONLY)

install:
	@scripts/need-packages build
	@$(CONFIGURE) -DCMAKE_INSTALL_PREFIX="$(abspath $(PREFIX))"
	@cmake --build $(BUILD) --target programs && cmake --install $(BUILD)

package:
	@scripts/need-packages build package
	@$(COMPILE) --target programs && cd $(BUILD) && cpack -G DEB

wheel:
	@scripts/need-packages build wheel
	@scripts/make-wheel $(BUILD)/wheel

clean:
	rm -rf build build-*
