import { termsIn } from "./wording.js";

const REGIONS = `England, Scotland, Wales, Northern Ireland, Korea, Alabama, Alaska, Arizona, Arkansas,
  California, Colorado, Connecticut, Delaware, Florida, Hawaii, Idaho, Illinois, Indiana, Iowa, Kansas, Kentucky,
  Louisiana, Maine, Maryland, Massachusetts, Michigan, Minnesota, Mississippi, Missouri, Montana, Nebraska, Nevada,
  New Hampshire, New Jersey, New Mexico, North Carolina, North Dakota, Ohio, Oklahoma, Oregon, Pennsylvania,
  Rhode Island, South Carolina, South Dakota, Tennessee, Texas, Utah, Vermont, Virginia, West Virginia, Wisconsin,
  Wyoming, Ontario, Quebec, Alberta, British Columbia, Queensland, Bavaria, Catalonia, Tuscany, Flanders, Bay Area, Silicon Valley,
  New England, Midwest, Pacific Northwest, East Coast, West Coast, Midlands, Yorkshire`;

const CONTINENTS = "Europe, Asia, Africa, North America, South America, Scandinavia";

/** A place, then its other names. */
const ALIASES = `United States, US, USA, America, States|United Kingdom, UK, Britain, Great Britain|Netherlands, Holland
  New York, NYC|Munich, Munchen|Cologne, Koln|Vienna, Wien|Lisbon, Lisboa|Rome, Roma|Milan, Milano|Prague, Praha
  Ghent, Gent|Mumbai, Bombay|Bangalore, Bengaluru|Kyiv, Kiev|Philadelphia, Philly|Washington, DC`;

/** Cities so large that people name their district instead, each with its best known. */
const CITIES = `New York: Brooklyn, Manhattan, Queens, Bronx, Harlem, Williamsburg, Astoria, Bushwick, Park Slope
  London: Camden, Hackney, Islington, Shoreditch, Brixton, Clapham, Peckham, Greenwich, Notting Hill
  Berlin: Kreuzberg, Neukolln, Mitte, Prenzlauer Berg, Friedrichshain, Charlottenburg, Schoneberg
  Paris: Montmartre, Marais, Belleville|Tokyo: Shibuya, Shinjuku, Setagaya, Meguro|Seoul: Gangnam, Itaewon
  San Francisco: Mission, SoMa, Castro, Noe Valley|Los Angeles: Hollywood, Silver Lake, Echo Park
  Chicago: Wicker Park, Lincoln Park, Logan Square|Seattle: Ballard, Capitol Hill|Boston: Back Bay, Dorchester
  Lisbon: Alfama, Belem|Madrid: Malasana, Lavapies|Barcelona: Gracia, Eixample|Rome: Trastevere|Munich: Schwabing
  Amsterdam: Jordaan, De Pijp|Stockholm: Sodermalm|Sydney: Bondi, Surry Hills|Melbourne: Fitzroy, St Kilda
  Mumbai: Bandra, Andheri|Bangalore: Koramangala, Indiranagar|Toronto|Montreal|Vancouver|Hamburg|Vienna|Milan|Istanbul
  Delhi|Beijing|Shanghai|Bangkok|Mexico City|Sao Paulo|Buenos Aires|Cairo|Lagos|Moscow|Philadelphia|Houston|Dublin`;

/** Towns that are no part of one of those cities. The time zone names add several hundred. */
const TOWNS = `Aarhus, Aberdeen, Abu Dhabi, Albuquerque, Ankara, Antwerp, Atlanta, Austin, Baltimore, Basel, Bath, Belfast,
  Bergen, Bern, Bilbao, Birmingham, Bologna, Bonn, Bordeaux, Boulder, Braga, Bremen, Brighton, Bristol, Brno, Bruges,
  Busan, Calgary, Cambridge, Canberra, Cape Town, Cardiff, Charlotte, Chennai, Cincinnati, Cleveland, Coimbra, Cologne,
  Columbus, Cork, Dallas, Delft, Dresden, Dusseldorf, Edinburgh, Eindhoven, Faro, Florence, Frankfurt, Fukuoka, Galway,
  Gdansk, Geneva, Genoa, Ghent, Glasgow, Gothenburg, Granada, Graz, Guadalajara, Hague, Hangzhou, Hanoi, Hanover,
  Hyderabad, Kansas City, Kolkata, Krakow, Kyiv, Kyoto, Las Vegas, Lausanne, Leeds, Leipzig, Leuven, Lille, Liverpool,
  Lyon, Madison, Malaga, Malmo, Manchester, Marseille, Medellin, Memphis, Miami, Milwaukee, Minneapolis, Nantes, Naples,
  Nashville, New Orleans, Newcastle, Nice, Nottingham, Oakland, Orlando, Osaka, Ottawa, Oxford, Pittsburgh, Portland,
  Porto, Pune, Raleigh, Rio, Rio de Janeiro, Rotterdam, Sacramento, Salt Lake City, Salzburg, San Antonio, San Diego,
  San Jose, Seville, Sheffield, Shenzhen, St Louis, Stuttgart, Tampa, Tampere, Tel Aviv, Toulouse, Trondheim, Tucson,
  Turin, Turku, Utrecht, Valencia, Venice, Washington, Wellington, Wroclaw, York`;

interface Place {
  name: string;
  size: "continent" | "country" | "region" | "town" | "district";
  /** The large city that it is, or is a part of. */
  city?: string;
}

let places: Map<string, Place> | undefined;

function knownPlaces(): Map<string, Place> {
  const found = new Map<string, Place>();
  const keyFor = (name: string) => termsIn(name).join(" ");
  const add = (names: string, size: Place["size"], city?: string) => {
    for (const name of names.split(",").map(keyFor)) if (name) found.set(name, { name, size, city });
  };
  for (const zone of Intl.supportedValuesOf("timeZone")) add(zone.replace(/.*\//, "").replaceAll("_", " "), "town");
  add(TOWNS, "town");
  const countries = new Intl.DisplayNames("en", { type: "region", fallback: "none" });
  const letters = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
  for (const code of letters.flatMap((first) => letters.map((second) => first + second))) {
    add(countries.of(code) ?? "", "country");
  }
  add(REGIONS, "region");
  add(CONTINENTS, "continent");
  for (const line of CITIES.split(/[|\n]/)) {
    const [city = "", districts = ""] = line.split(":");
    add(city, "town", city);
    add(districts, "district", city);
  }
  for (const line of ALIASES.split(/[|\n]/)) {
    const [name = "", ...others] = line.split(",").map(keyFor);
    for (const other of others) found.set(other, found.get(name) ?? { name, size: "town" });
  }
  return found;
}

function placeOf(terms: readonly string[]): Place | undefined {
  places ??= knownPlaces();
  return places.get(terms.join(" "));
}

/** How large a named place is. Places of different sizes may lie one inside the other. A district counts as its town. */
export function sizeOfPlace(terms: readonly string[]): string {
  const size = placeOf(terms)?.size ?? "town";
  return size === "district" ? "town" : size;
}

/** Whether one can live in both places at once. An unknown name beside a large city may be one of its districts. */
export function overlapOfPlaces(first: readonly string[], second: readonly string[]): "sure" | "possible" | undefined {
  const [a, b] = [placeOf(first), placeOf(second)];
  if (a && b) return a.name === b.name || (a.city && a.city === b.city && a.size !== b.size) ? "sure" : undefined;
  const known = a ?? b;
  return known?.city && known.size === "town" ? "possible" : undefined;
}
