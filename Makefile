# Each tool lives in a virtual environment under .venvs, made on first need.
PYTHON ?= python3
UV := .venvs/uv/bin/uv
BIN := .venvs/main/bin
BIOME := .venvs/biome/node_modules/.bin/biome
BIOME_VERSION := 2.6.12
IN_PARALLEL := --numprocesses auto --dist worksteal
PYTEST := $(BIN)/pytest $(IN_PARALLEL)
# dbt-databricks needs an older dbt, and so an environment of its own.
SPARK_PYTEST := .venvs/spark/bin/pytest $(IN_PARALLEL)
ALL_WAREHOUSES := duckdb,postgres,snowflake,bigquery,trino
VERSION := $(shell sed -n 's/^version: "\(.*\)"/\1/p' dbt_project.yml)
# What each warehouse's tests need besides the main environment.
ENGINES_duckdb := dbt-1.9 dbt-1.11 dbt-2.0 dbt-old-adapters libduckdb
ENGINES_postgres := dbt-old-adapters
ENGINES_snowflake := dbt-2.0
ENGINES_bigquery := bigquery
ENGINES_trino := trino
engines = $(foreach warehouse,$(1),$(ENGINES_$(warehouse):%=.venvs/%/ready))

export DO_NOT_TRACK := 1
export PYTHONPATH := integration_tests

.PHONY: demo report lint lint-report test test-all test-rest test-on test-spark test-newest test-next test-newest-dbt-2 bench dist version

demo: .venvs/main/demo
	$(BIN)/python -m demo

# Formats the files in report/, then packs them into macros/operations/report/page.sql.
report: .venvs/biome/$(BIOME_VERSION)
	cd report && ../$(BIOME) check --write
	$(PYTHON) report/pack.py

lint: .venvs/main/test
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/python report/pack.py --check
	@if LC_ALL=C.UTF-8 grep -rnE '^.{121}' --include='*.sql' --include='*.yml' macros models dbt_project.yml; then \
		echo 'The lines above are longer than 120 characters.'; exit 1; \
	fi
	$(BIN)/sqlfluff lint models

# Not part of lint, so that `make test` does not need npm.
lint-report: .venvs/biome/$(BIOME_VERSION)
	cd report && ../$(BIOME) ci --error-on-warnings

test: lint .venvs/command/ready
	$(PYTEST) -m "main_path and not thorough"

# In two steps, so that `make test` runs before the other tools are installed, as it does for a newcomer.
test-all: test
	$(MAKE) test-rest

test-rest: .venvs/main/test-all .venvs/command/ready $(call engines,duckdb bigquery trino) .venvs/spark/ready lint-report
	$(PYTEST) --warehouses=$(ALL_WAREHOUSES) --brief --rest
	$(SPARK_PYTEST) --warehouses=databricks,spark --brief -k "databricks or spark"

# The whole suite on one warehouse. A cloud warehouse is the real one if its credentials are set: see docs/development.md.
test-on: .venvs/main/test-all .venvs/command/ready $(call engines,$(WAREHOUSE))
	$(PYTEST) --warehouses=$(WAREHOUSE)

# The whole suite on Apache Spark, through both adapters, or through the one that WAREHOUSE names.
test-spark: WAREHOUSE ?= databricks,spark
test-spark: .venvs/spark/ready .venvs/command/ready
	$(SPARK_PYTEST) --warehouses=$(WAREHOUSE) -k "databricks or spark"

# These install today's releases instead of the pinned ones, each time, to show when a new one breaks the package.
# test-next takes dbt-core's pre-release.
test-newest test-next: test-%: .venvs/command/ready .venvs/bigquery/ready .venvs/trino/ready | $(UV)
	$(UV) venv --quiet --clear --python $(PYTHON) .venvs/$*
	$(UV) pip install --upgrade --python .venvs/$* --group $*
	.venvs/$*/bin/pytest $(IN_PARALLEL) --warehouses=$(ALL_WAREHOUSES) --brief -m "not thorough"

# With this build, a test also runs the real `dbt source freshness`, which the pinned one lacks.
test-newest-dbt-2: .venvs/main/test .venvs/command/ready .venvs/libduckdb/ready
	$(UV) venv --quiet --clear --python $(PYTHON) .venvs/newest-dbt-2
	$(UV) pip install --upgrade --python .venvs/newest-dbt-2 --group newest-dbt-2
	HINDSIGHT_DBT_2_VENV=newest-dbt-2 $(PYTEST) -k "dbt-2 or dbt_2"

bench: .venvs/main/bench .venvs/dbt-1.11/ready $(if $(filter trino%,$(or $(ONLY),trino)),.venvs/trino/ready) \
		$(if $(filter accuracy%,$(or $(ONLY),accuracy)),.venvs/series/ready)
	$(BIN)/python -m bench $(ONLY)

dist:
	mkdir -p dist
	git archive --prefix=hindsight/ --output=dist/hindsight-$(VERSION).tar.gz HEAD

version:
	@echo $(VERSION)

$(UV):
	$(PYTHON) -m venv .venvs/uv
	.venvs/uv/bin/pip install --quiet uv==0.14.0

.venvs/main/%: pyproject.toml | $(UV)
	$(UV) venv --quiet --allow-existing --python $(PYTHON) .venvs/main
	$(UV) pip install --quiet --python .venvs/main --group $*
	touch $@

.venvs/%/ready: pyproject.toml | $(UV)
	$(UV) venv --quiet --clear --python $(PYTHON) $(@D)
	$(UV) pip install --quiet --python $(@D) --group $*
	touch $@

# The command as users get it: from a wheel, and with no dbt beside it.
.venvs/command/ready: pyproject.toml $(wildcard command/*/*.py macros/*/_*.yml) | $(UV)
	$(UV) venv --quiet --allow-existing --python $(PYTHON) $(@D)
	$(UV) pip install --quiet --python $(@D) --group command --reinstall-package dbt-hindsight .
	touch $@

# The emulator needs Python 3.13, and the DuckDB version whose extensions come as wheels.
.venvs/bigquery/ready: pyproject.toml | $(UV)
	PYENV_VERSION=3.13 $(UV) venv --quiet --clear --python 3.13 $(@D)
	echo duckdb==1.5.5 > $(@D)/overrides.txt
	$(UV) pip install --quiet --python $(@D) --overrides $(@D)/overrides.txt --group bigquery
	touch $@

# The server is plain Java and runs on the system's own, so it needs no dependency, and any platform's package will do.
.venvs/trino/ready:
	@command -v micromamba >/dev/null || { echo 'Install micromamba, which fetches the Trino server.'; exit 1; }
	rm -rf $(@D)
	micromamba create --yes --quiet --prefix $(CURDIR)/$(@D) --platform linux-64 --channel conda-forge --no-deps trino-server=434
	touch $@

# Public data for the monitors' accuracy. No code from these is run.
.venvs/series/ready: pyproject.toml | $(UV)
	rm -rf $(@D)
	$(UV) pip install --quiet --no-deps --python $(PYTHON) --target $(@D) --group series
	git clone --quiet --filter=blob:none --no-checkout https://github.com/skforecast/skforecast-datasets $(@D)/skforecast
	git -C $(@D)/skforecast checkout --quiet f8c3d7fe5ec41ef86f93e969c31ec4b469b7c949 -- \
		'data/bdg2_*' 'data/bicimad_*' 'data/public-*' 'data/uk_*' 'data/visitas_*'
	touch $@

.venvs/biome/$(BIOME_VERSION):
	npm install --silent --prefix $(@D) --no-save --no-package-lock @biomejs/biome@$(BIOME_VERSION)
	touch $@

# dbt 2.0 loads DuckDB as a shared library, which the DuckDB team ships through npm.
.venvs/libduckdb/ready:
	mkdir -p $(@D)
	cd $(@D) && tar --strip-components=1 -xzf "$$(npm pack --silent @duckdb/node-bindings-$$(node -p 'process.platform + "-" + process.arch')@1.5.4-r.1)"
	touch $@
