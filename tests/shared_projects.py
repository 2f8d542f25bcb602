"""A small project whose term map shares a class, two properties and a scheme between places."""

from projects import TEXT, obj, term_map

YES_NO = {"enum": ["Yes", "No"]}
HOME = obj(["postcode"], postcode={**TEXT, "title": "What is your postcode?", "maxLength": 8}, known=YES_NO)
WORK = obj(postcode={**TEXT, "title": "Where do you work?", "description": "The main office."}, known=YES_NO)
DEPOT = obj(postcode={**TEXT, "pattern": "^D"}, known={"enum": ["Maybe", "Never"]})
SCHEMA = obj(home=HOME, work=WORK, depot=DEPOT)
ROWS = {
    "home": "home,Address,",
    "home.postcode": "postcode,,",
    "home.known": "known,,YesNo",
    "work": "work,Address,",
    "work.postcode": "postcode,,",
    "work.known": "known,,YesNo",
    "depot": "depot,Depot,",
    "depot.postcode": "postcode,,",
    "depot.known": "known,,Doubt",
}


def rows(changed=None):
    """Return the term map, with the cells of some paths changed or added."""
    return term_map(*(f"{path},{cells}" for path, cells in (ROWS | (changed or {})).items()))
