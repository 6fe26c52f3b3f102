{#
    Gives rows the fewest selectors that rerun the causes and what they blocked. "name+" is exact only where the
    whole project was selected; otherwise each node is named. dbt selects a node's tests with it.
#}
{% macro _add_rerun_selectors(causes, blocked, run) %}
    {% set unselected = graph.nodes.keys() | reject('in', set(hindsight._selected_ids())) | join(' ') %}
    {% set is_whole_project = not modules.re.search('(^| )(model|snapshot)\\.(?!hindsight\\.)', unselected) %}
    {% set rerun = dict(zip((causes + blocked) | map(attribute='unique_id') | list, causes + blocked)) %}
    {% set parents = run.lineage.parents %}

    {# It finishes what the run began: a full refresh, or a backfill. Both would keep only the window's rows. #}
    {% set scope = ['full-refresh'] if run.options['full-refresh'] else ['event-time-start', 'event-time-end'] %}
    {% set options = hindsight._carried_options(scope) %}
    {% set tested = [] %}
    {% for cause in causes %}
        {% set selectors = hindsight._cause_selectors(cause, run, is_whole_project, tested) %}
        {% do cause.update({'rerun_selector': selectors | join(' '), 'rerun_options': options}) %}
    {% endfor %}

    {% for row in blocked %}
        {% set is_test = row['resource_type'] in ['test', 'unit_test'] %}
        {% if not ((is_test or is_whole_project) and parents[row['unique_id']] | select('in', rerun) | list) %}
            {% set unique_id = row['unique_id'] %}
            {% set selector = row['name'] if is_test else hindsight._selector(unique_id, run, is_whole_project) %}
            {% do row.update({'rerun_selector': selector}) %}
        {% endif %}
    {% endfor %}
    {% do hindsight._widen_rerun(causes[0], [], rerun | list + tested, run) %}
{% endmacro %}


{# A data test is rerun through what it tests, whose ids are added to `tested`. Alone, it would test the old table. #}
{% macro _cause_selectors(cause, run, is_whole_project, tested) %}
    {% if cause['resource_type'] == 'unit_test' %}
        {{ return([hindsight._unit_test_selector(cause)]) }}
    {% elif cause['resource_type'] != 'test' %}
        {% set with_children = is_whole_project and cause['resource_type'] != 'source' and cause['blocked_count'] %}
        {{ return([hindsight._selector(cause['unique_id'], run, with_children)]) }}
    {% endif %}

    {% set selectors = [] %}
    {% for unique_id in hindsight._subject_ids(cause, run.lineage) if hindsight._may_rebuild(unique_id, run) %}
        {% do selectors.append(hindsight._selector(unique_id, run)) %}
        {% do tested.append(unique_id) %}
    {% endfor %}
    {% set selects_tests = run.options['indirect-selection'] in [none, 'eager'] %}
    {{ return(selectors if selectors and selects_tests else selectors + [cause['name']]) }}
{% endmacro %}


{# A full refresh must not reach a table that the user did not select, if it would throw that table's rows away. #}
{% macro _may_rebuild(unique_id, run) %}
    {% if not run.options['full-refresh'] or unique_id in run.result_of or unique_id not in graph.nodes %}
        {{ return(true) }}
    {% endif %}
    {{ return(hindsight._is_rebuilt_anyway(unique_id)) }}
{% endmacro %}


{# Adds `selectors` to those of a cause, and all that must be built along with `unique_ids`. #}
{% macro _widen_rerun(cause, selectors, unique_ids, run) %}
    {% set companions = hindsight._companion_selectors(unique_ids, run, is_full_refresh=false) %}
    {% do cause.update(rerun_selector=([cause.rerun_selector] + selectors + companions) | join(' ')) %}
{% endmacro %}


{# Unit tests of different models can share a name. #}
{% macro _unit_test_selector(row) %}
    {{ return(row.model_name ~ ',' ~ row.name if row.model_name else row.name) }}
{% endmacro %}


{# The fix may be in code that changed further up. So that is rebuilt too, and all between it and the causes. #}
{% macro _rerun_from_changes(causes, changed_ids, lineage, run) %}
    {% set above = hindsight._reachable(causes | map(attribute='unique_id') | list, lineage.parents) %}
    {% set between = hindsight._reachable(changed_ids, lineage.children) | select('in', above) | list %}
    {% set unique_ids = [] %}
    {% set selectors = [] %}
    {% for unique_id in between if unique_id.split('.')[0] in ['model', 'seed', 'snapshot'] %}
        {% if hindsight._may_rebuild(unique_id, run) %}
            {% do unique_ids.append(unique_id) %}
            {% do selectors.append(hindsight._selector(unique_id, run)) %}
        {% endif %}
    {% endfor %}

    {% do hindsight._widen_rerun(causes[0], selectors, unique_ids, run) %}
    {% do causes[0].update(has_wider_rerun=true) %}
{% endmacro %}


{# None if there is nothing to select. #}
{% macro _rerun_command(rows) %}
    {% set selecting = rows | selectattr('rerun_selector') | list %}
    {% if not selecting %}
        {{ return(none) }}
    {% endif %}

    {% set listed = set((selecting | map(attribute='rerun_selector') | join(' ')).split()) %}
    {% set selectors = [] %}
    {% for selector in listed | sort if selector ~ '+' not in listed %}
        {% do selectors.append(selector) %}
    {% endfor %}
    {% set subcommand = 'source freshness' if selecting[0].resource_type == 'source' else 'build' %}
    {% set options = selecting | selectattr('rerun_options') | map(attribute='rerun_options') | first %}
    {{ return(['dbt', subcommand, hindsight._select_option(selectors), options] | select | join(' ')) }}
{% endmacro %}
