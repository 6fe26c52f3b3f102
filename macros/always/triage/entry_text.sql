{# An entry's `title`, its `facts` and its further `lines`. `show` is the macro that writes each of users' texts. #}
{% macro _entry_text(entry, rows, invocation, show) %}
    {% set first = entry.causes[0] %}
    {% set blocked = hindsight._entry_blocked_count(entry, rows) %}
    {% set owners = hindsight._shown(entry.causes | selectattr('owner') | map(attribute='owner'), show) %}
    {% set facts = [
        'blocked ' ~ hindsight._number_text(blocked) if blocked else none,
        hindsight._entry_age(entry),
        'owner ' ~ hindsight._list_text(owners, 3) if owners else none,
    ] %}

    {% set mute_reason = ': ' ~ show(first.mute_reason) if first.mute_reason else '' %}
    {% set exposures = hindsight._entry_names(entry.causes + entry.symptoms, 'affected_exposures') %}
    {% set lines = [
        'Known, and muted until ' ~ hindsight._minute_text(first.muted_until) ~ mute_reason if first.is_muted else none,
        hindsight._names_line('Same error', entry.causes[1:], show),
        hindsight._names_line('Probably also explains', entry.symptoms, show),
        hindsight._changes_line(entry, invocation, show),
        'Affects: ' ~ hindsight._exposures_text(exposures, show) if exposures else none,
        'Next: ' ~ show(first.next_step, 8000) if first.next_step else none,
    ] %}
    {{ return({
        'title': hindsight._list_text([show(hindsight._cause_name(first))] + entry.causes[1:], 1),
        'category': first.category,
        'facts': facts | select | join(', '),
        'lines': hindsight._shown(first.reason, show) + lines | select | list,
    }) }}
{% endmacro %}


{% macro _shown(texts, show) %}
    {% set shown = [] %}
    {% for text in texts | unique(case_sensitive=true) %}
        {% do shown.append(show(text)) %}
    {% endfor %}
    {{ return(shown) }}
{% endmacro %}


{# A failure that production has too is not new, however young this environment is. #}
{% macro _entry_age(entry) %}
    {% set first = entry.causes[0] %}
    {% set ages = entry.causes | map(attribute='age') | unique | list %}
    {% set age = first.age if ages | length == 1 and first.production_status != 'broken' else none %}
    {{ return([age, first.production_note] | select | join(', ')) }}
{% endmacro %}


{% macro _names_line(label, causes, show) %}
    {% set names = [] %}
    {% for cause in causes[:5] %}
        {% do names.append(show(hindsight._cause_name(cause))) %}
    {% endfor %}
    {{ return(label ~ ': ' ~ hindsight._list_text(names + causes[5:], 5) if causes else none) }}
{% endmacro %}


{# The distinct names in a comma-separated column of an entry's causes. #}
{% macro _entry_names(causes, column) %}
    {% set listed = causes | selectattr(column) | map(attribute=column) | unique(case_sensitive=true) | join(',') %}
    {{ return(listed.split(',') | select | unique(case_sensitive=true) | list) }}
{% endmacro %}


{% macro _changes_line(entry, invocation, show) %}
    {% set first = entry.causes[0] %}
    {% if not first.passed_at and first.production_status != 'passing' %}
        {{ return(none) }}
    {% endif %}

    {% set passed_at = hindsight._minute_text(first.passed_at) if first.passed_at else none %}
    {% set when = 'since it passed at ' ~ passed_at if passed_at else 'from production' %}
    {% set commits = '' %}
    {% if first.passed_git_sha and invocation.git_sha and first.passed_git_sha != invocation.git_sha %}
        {% set commits = ' (' ~ show(first.passed_git_sha[:10] ~ '..' ~ invocation.git_sha[:10]) ~ ')' %}
    {% endif %}
    {% set names = hindsight._shown(hindsight._entry_names(entry.causes, 'changed_upstream'), show) %}
    {% set changes = hindsight._list_text(names, 10) or 'no model or seed. Look at the source data, vars and YAML.' %}
    {{ return('Changed ' ~ when ~ commits ~ ': ' ~ changes) }}
{% endmacro %}
