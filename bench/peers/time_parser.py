"""Times one peer on Items plus tables. Usage: time_parser.py edgartools|doc2dict FILE.gz..."""

import gzip
import json
import runpy
import sys
import time
from importlib.metadata import distribution, version


def edgartools():
    from edgar.documents import ParserConfig, parse_html

    def read(html):
        document = parse_html(html, ParserConfig(form="10-K"))
        items = [section.text() for section in document.sections.values()]
        return len(items), len([table.to_dataframe() for table in document.tables or []])

    return read


def doc2dict():
    from doc2dict import flatten_dict, get_title, html2dict, unnest_dict

    # Only datamule's mapping is needed, so its package is not imported.
    mappings = distribution("datamule").locate_file("datamule/mapping_dicts/html_mapping_dicts.py")
    mapping = runpy.run_path(str(mappings))["dict_10k_html"]

    def read(html):
        document = html2dict(html, mapping_dict=mapping)
        items = [flatten_dict(node, "text") for _, node in get_title(document, title_class="item")]
        return len(items), sum(row[1] == "table_data" for row in unnest_dict(document))

    return read


def main():
    name, *paths = sys.argv[1:]
    read = {"edgartools": edgartools, "doc2dict": doc2dict}[name]()
    files = []
    for path in paths:
        with gzip.open(path, "rt", encoding="utf-8") as file:
            html = file.read()
        started = time.perf_counter()
        try:
            items, tables = read(html)
            files.append({"seconds": time.perf_counter() - started, "items": items, "tables": tables})
        except Exception as error:
            print(f"{name} failed on {path}: {error!r}", file=sys.stderr)
            files.append(None)
    print(json.dumps({"name": f"{name} {version(name)}", "files": files}))


main()
