{#
    Gives rows the fewest selectors that rerun the causes and what they blocked. "name+" is exact only where the
    whole project was selected; otherwise each node is named. dbt selects a node's tests with it.
#}
{% macro _add_rerun_selectors(causes, blocked, lineage, result_of) %}
    {% set is_whole_project = hindsight._is_whole_project_selected() %}
    {% set rerun = dict(zip((causes + blocked) | map(attribute='unique_id') | list, causes + blocked)) %}
    {% set parents = lineage.parents %}

    {% set options = hindsight._carried_options(hindsight._rerun_subcommand(causes)) %}
    {% set run = {'lineage': lineage, 'result_of': result_of, 'options': hindsight._given_options()} %}
    {% for cause in causes %}
        {% set selectors = hindsight._cause_selectors(cause, run, is_whole_project) %}
        {% do cause.update({'rerun_selector': selectors | join(' '), 'rerun_options': options}) %}
    {% endfor %}

    {% for row in blocked %}
        {% set is_test = row['resource_type'] in ['test', 'unit_test'] %}
        {% if not ((is_test or is_whole_project) and parents[row['unique_id']] | select('in', rerun) | list) %}
            {% set children = '+' if is_whole_project and not is_test else '' %}
            {% do row.update({'rerun_selector': hindsight._node_selector(row) ~ children}) %}
        {% endif %}
    {% endfor %}
{% endmacro %}


{# A data test is rerun through what it tests. Alone, it would test the old table again. #}
{% macro _cause_selectors(cause, run, is_whole_project) %}
    {% if cause['resource_type'] == 'unit_test' %}
        {{ return([hindsight._unit_test_selector(cause)]) }}
    {% elif cause['resource_type'] != 'test' %}
        {% set takes_children = is_whole_project and cause['resource_type'] != 'source' and cause['blocked_count'] %}
        {{ return([hindsight._node_selector(cause) ~ ('+' if takes_children else '')]) }}
    {% endif %}

    {% set selectors = [] %}
    {% for unique_id in hindsight._subject_ids(cause, run.lineage) if hindsight._may_rebuild(unique_id, run) %}
        {% do selectors.append(('source:' if unique_id[:7] == 'source.' else '') ~ hindsight._short_name(unique_id)) %}
    {% endfor %}
    {% set selects_tests = run.options['indirect-selection'] in [none, 'eager'] %}
    {{ return(selectors if selectors and selects_tests else selectors + [cause['name']]) }}
{% endmacro %}


{# The rerun keeps the options that throw rows away. They must not reach a table that the user did not select. #}
{% macro _may_rebuild(unique_id, run) %}
    {% if unique_id in run.result_of or unique_id not in graph.nodes %}
        {{ return(true) }}
    {% elif run.options['empty'] or run.options.get('sample') %}
        {{ return(false) }}
    {% endif %}
    {% set is_rebuilt_anyway = graph.nodes[unique_id].config.materialized in ['table', 'view', 'ephemeral'] %}
    {{ return(is_rebuilt_anyway or not run.options['full-refresh']) }}
{% endmacro %}


{# Unit tests of different models can share a name. #}
{% macro _unit_test_selector(row) %}
    {{ return(row.model_name ~ ',' ~ row.name if row.model_name else row.name) }}
{% endmacro %}


{# The fix may be in code that changed further up. So that is rebuilt too, and all between it and the causes. #}
{% macro _rerun_from_changes(failure, changed_ids) %}
    {% set causes = failure.causes | selectattr('changed_upstream') | list %}
    {% set above = hindsight._reachable(causes | map(attribute='unique_id') | list, failure.lineage.parents) %}
    {% set between = hindsight._reachable(changed_ids, failure.lineage.children) | select('in', above) | list %}
    {% set run = dict(failure, options=hindsight._given_options()) %}
    {% set selectors = [] %}
    {% for unique_id in between if unique_id.split('.')[0] in ['model', 'seed', 'snapshot'] %}
        {% do selectors.append(hindsight._short_name(unique_id)) if hindsight._may_rebuild(unique_id, run) %}
    {% endfor %}

    {% set wider = ([causes[0].rerun_selector] + selectors) | join(' ') %}
    {% do causes[0].update(rerun_selector=wider, has_wider_rerun=true) %}
{% endmacro %}


{% macro _is_whole_project_selected() %}
    {% set selected = dict(zip(selected_resources, selected_resources)) %}
    {% set unselected = graph.nodes.keys() | reject('in', selected) | join(' ') %}
    {{ return(not modules.re.search('(^| )(model|snapshot)\\.(?!hindsight\\.)', unselected)) }}
{% endmacro %}


{% macro _rerun_subcommand(causes) %}
    {{ return('source freshness' if causes and causes[0].resource_type == 'source' else 'build') }}
{% endmacro %}


{% macro _rerun_command(rows, causes) %}
    {% set listed = (rows | selectattr('rerun_selector') | map(attribute='rerun_selector') | join(' ')).split() %}
    {% set selectors = dict(zip(listed, listed)) %}
    {% set words = ['dbt', hindsight._rerun_subcommand(causes), '--select'] %}
    {% for selector in selectors | sort if selector ~ '+' not in selectors %}
        {% do words.append(hindsight._shell_word(selector)) %}
    {% endfor %}
    {{ return((words + [causes[0].rerun_options]) | select | join(' ') if listed else none) }}
{% endmacro %}
