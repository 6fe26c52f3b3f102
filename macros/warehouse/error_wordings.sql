{#
    The parts of an error that are known to hold no data, as regular expressions. _mask_values keeps these and
    masks all else, so a wording that is missing here is lost, not leaked. Each pattern must take linear time:
    whatever can fail after a repeat has a bound.
#}
{% macro _error_wordings() %}
    {% set terms = hindsight._error_terms() %}
    {% set phrases = hindsight._more_harmless_phrases()
        + hindsight._label_phrases()
        + hindsight._naming_phrases(terms)
        + hindsight._python_phrases() %}
    {# Not the start of an address, a path or a code. #}
    {% set plain_word = "[A-Za-z]{1,30}(?:[-/'][a-z]{1,30}){0,3}(?![\\w@'/-]|\\.\\w)" %}

    {{ return({
        'harmless_start': '(?:[\\s,.;!?]+|' ~ phrases | join('|') ~ '|' ~ plain_word ~ ')*(?:: *)?',
        'harmless_ending': hindsight._ending_phrases(terms) | join('|'),
        'section_break': '\\n(?= *(?:' ~ hindsight._section_openings() | join('|') ~ '))',
        'echo': ' *(?:LINE \\d{1,9}:|QUERY:|CONTEXT:(?! {1,2}(?:COPY|PL/pgSQL) )|Original Line:?)',
        'python_source': '(?m)^( *File "[^\\n]*)(?:\\n {4,}(?! |File ")[^\\n]*)+',
        'raised_by_user': 'PL/pgSQL function [^\\n]{1,300} at RAISE|\\[GENERIC_USER_ERROR\\]',
    }) }}
{% endmacro %}


{% macro _error_terms() %}
    {% set quoted = '"[^"\\n]{1,200}"' %}
    {% set type_names = [
        'U?(?:TINY|SMALL|BIG|HUGE)?INT(?:EGER|8|16|32|64|128)?', 'FLOAT(?:64)?', 'DOUBLE', 'REAL', 'DECIMAL', 'FIXED',
        '(?:BIG)?NUMERIC', 'NUMBER', 'BOOL(?:EAN)?', 'VARCHAR', 'STRING', 'TEXT', 'BLOB', 'BYTES', 'BINARY', 'UUID',
        'DATE(?:TIME)?', 'TIME(?:STAMP(?:_[A-Z]{1,3})?)?', 'INTERVAL', 'JSON', 'VARIANT', 'OBJECT', 'ARRAY', 'STRUCT',
        'ENUM', 'int64', 'varying', 'character', 'numeric',
    ] %}
    {{ return({
        'quoted': quoted,
        'quoted_name': '(?:' ~ quoted ~ '(?:\\.' ~ quoted ~ "){0,2}|'[^'\\n]{1,200}'|`[^`\\n]{1,200}`)",
        'bare_name': '[A-Za-z_][\\w$-]*(?:[.:][\\w$-]+)*',
        'type': '(?:' ~ type_names | join('|') ~ ')\\b(?:\\(\\d{1,8}(?:, ?\\d{1,3})?\\))?(?:\\[\\])?',
    }) }}
{% endmacro %}


{# Names, types and places: what is quoted or numbered, yet is no value. #}
{% macro _naming_phrases(terms) %}
    {% set kinds = [
        '[Cc]olumn(?: name| reference)?', '[Rr]elation', '[Tt]able(?: name)?', '[Vv]iew', '[Ss]chema', '[Dd]atabase',
        'Dataset', 'Project', 'Catalog', '[Oo]bject', 'constraint', 'index', 'sequence', '[Tt]ype', 'enum', 'domain',
        '[Ff]unction', 'extension', '[Rr]ole', '[Ww]arehouse', '[Ss]tage', 'monitor', '[Pp]ermission', 'identifier',
        'with name', 'named', 'Name', '[Ff]ield', 'alias', 'strategy', 'macro', 'model', 'inside', 'find key',
        'unit test', 'exact value of', 'location', 'Values list',
    ] %}
    {% set kind = '(?:' ~ kinds | join('|') ~ ') ' %}
    {% set names = terms.quoted_name ~ '(?:(?:,| or| and) ' ~ terms.quoted_name ~ ')*' %}
    {{ return([
        '\\w{1,30} Error in \\w{1,20} \\S{1,300} \\([^\\n()]{1,300}\\)',
        '[Ff]unction [\\w.]{1,200}\\([\\w ,\\[\\]]{0,300}\\)',
        kind ~ names,
        terms.type,
        kind ~ '(?![A-Za-z]{1,30}(?::?\\s|\\(|:?$))' ~ terms.bare_name,
        '(?:Unrecognized name:|constraint failed:|Function not found:|Did you mean) ' ~ terms.bare_name,
        '(?:Candidate (?:bindings|Entries)|Did you mean|\\(use)[: ]{1,4}' ~ names ~ '\\)?',
        'Candidate functions:(?:\\n[ \\t]{1,9}[^\\n]{1,300} -> [^\\n]*)*',
        "argument types(?: '[^'\\n]{1,300}'|: [A-Z][A-Z\\d_<>, ]*| for function '[^'\\n]{1,99}': \\([A-Z\\d_(), ]*)",
        'operator (?:does not exist: [\\w \\[\\]]{0,99})?[-+*/<>=~!|&%@#]{1,4}',
        'Key \\([^=\\n]{1,200}\\)=',
        '(?:Duplicate|because) key "\\w{1,200}(?=: )',
        '(?:at or near|[Uu]nexpected|but got) ["\'](?:[A-Za-z_]{1,20}|[(),;.*=<>]{1,2})["\']',
        'Expected (?:"[(),]"|keyword)',
        '(?:line|on Line:|position|byte|precision|scale|Columns:|Found:) \\d{1,9}\\b',
        '\\[\\d{1,9}:\\d{1,9}\\]',
        '"datestyle"|ANY_VALUE\\(' ~ terms.quoted ~ '\\)|DROP \\.\\.\\.|column\\(s\\)',
        'compiled [Cc]ode at [^\\n]*',
        'Error reading \\w{1,200}: [^\\n]{1,300}\\.ya?ml - ',
        '\\(in [^\\n()]{1,300}:\\d{1,9}\\)',
        '> (?:in|called by) \\w{1,20} \\S{1,200} \\([^\\n()]{1,300}\\)',
    ]) }}
{% endmacro %}


{# A value often follows a colon, unquoted. After these, the warehouse's own words follow. #}
{% macro _label_phrases() %}
    {{ return([
        hindsight._duckdb_error_classes() | reject('equalto', 'Invalid Input') | join(' Error:|') ~ ' Error:',
        'Invalid Input Error: (?=Could not parse|Malformed JSON|JSON transform|CSV Error|More than one row)',
        '(?:DETAIL|HINT|FATAL):|CONTEXT: {1,2}(?=COPY |PL/pgSQL )|PL/pgSQL|constraint violation: duplicate key',
        '\\d{6} \\(\\w{5}\\):(?: [0-9a-f-]{36}:)?',
        '(?:compilation|access control|execution|Syntax|with) error:',
        '(?:Not found|Access Denied|Already Exists|Quota exceeded|Exceeded rate limits|during query execution):',
        'Error while reading data, error message:',
        'unit test definition:|: Failed to eval the compiled Jinja expression(?: invalid operation:)?',
        ': (?=User does not have|Permission )',
    ]) }}
{% endmacro %}


{# Anyone can raise an exception with any text, so only Python's own wordings are kept. #}
{% macro _python_phrases() %}
    {% set own_wordings = [
        'invalid literal for int\\(\\)', 'could not convert', 'division by zero', 'No module', 'unsupported operand',
        "name '\\w{1,99}' is not defined", "'\\w{1,99}' object (?:has no attribute '\\w{1,99}'|is not)",
    ] %}
    {{ return([
        'Python (?:model failed|Interpreter Error):|Traceback \\(most recent call last\\):',
        'File "[^"\\n]{1,300}", line \\d{1,9}, in [\\w<>]+',
        '[\\w.]{1,80}(?:Error|Exception)\\b(?:: (?:' ~ own_wordings | join('|') ~ '))?',
    ]) }}
{% endmacro %}


{# What is worth keeping after a value. The value may hold any text, so these are exact. #}
{% macro _ending_phrases(terms) %}
    {{ return([
        '\\b(?:to|as|(?:to|for) the destination) (?:type )?\'?' ~ terms.type ~ "'?",
        'when casting from source column \\w+',
        'is not present in table ' ~ terms.quoted,
        'is still referenced from table ' ~ terms.quoted,
        "in column '\\w{1,200}'",
        'for field \\w+ \\(position \\d{1,9}\\)',
        'column ' ~ terms.quoted ~ '\\["\\w{1,200}":\\d{1,9}\\]',
        'at \\[\\d{1,9}:\\d{1,9}\\]',
        'violates (?:unique|primary key) constraint',
        'does not exist(?: in the referenced table| or not authorized)?',
        'already exists|is duplicated|conflicts with existing key|is invalid',
        'is not a valid (?:(?:binary|hexadecimal) digit|' ~ terms.type ~ ' literal)',
        "(?:is )?not recognized|is too long and would be truncated|is out of range",
        "can't be cast(?: because the value is out of range)?",
    ]) }}
{% endmacro %}


{# The lines at which a value that came earlier is taken to have ended. #}
{% macro _section_openings() %}
    {{ return([
        '(?:DETAIL|HINT):  ', '(?:QUERY|CONTEXT): ', 'LINE \\d{1,9}:', 'Original Line',
        '(?:Database|Runtime) Error\\b',
        'Candidate (?:bindings|functions|Entries):', 'Did you mean:? "',
        'Error when converting column "', 'Expected Number of Columns:',
        'compiled [Cc]ode at ', '\\(in [^\\n()]{1,300}:\\d{1,9}\\)', '> (?:in macro|called by) ',
        'File "[^"\\n]{1,300}", line ', '[\\w.]{1,80}(?:Error|Exception):',
    ]) }}
{% endmacro %}
