// Reads words into statements. A modifier waits for the next noun; one that finds none turns back to the last.
import { BOTTOMS, SHOES, TOPS } from '../description/choices.js';
import { addToLook, type Modifier, onPart, onSkin, onWho, qualifierOf, traitsOf } from './bind.js';
import type { Part } from './body-words.js';
import type { Joint } from './grammar.js';
import type { Fact, Garment, Look, Source, Statement, Who } from './statement.js';
import { type Token, tokensOf } from './tokens.js';

type Wear = Extract<Statement, { type: 'wear' }>;
type Noun = { who: Who } | { part: Part } | { wear: Wear };

const UNUSED: Fact = { type: 'unused' };
const isColor = ({ term }: Token): boolean => term.type === 'color';

function wears(preset: string, { kind, among = [kind] }: Garment): boolean {
  return parsePreset(preset, 0).some(
    (statement) => statement.type === 'wear' && among.includes(statement.garment.kind),
  );
}

class Reader {
  readonly statements: Statement[] = [];
  private waiting: Modifier[] = [];
  private intensifier?: Modifier;
  private last?: Noun;
  private subject?: Who;
  /** The last joint that said what the next words are about. */
  private lead: Joint = 'stop';
  /** Whether the words are still about who the character is, and not about what it has or meets. */
  private naming = true;
  private denial?: Token;
  private wasDenied?: Token;
  private borrowed?: Who;

  constructor(private readonly text: string) {}

  read(): Statement[] {
    const tokens = tokensOf(this.text);
    for (const [at, token] of tokens.entries()) this.take(token, tokens[at + 1]);
    this.settle();
    return this.statements;
  }

  private say<Said extends Fact>(fact: Said, from: Token, to = from): Said & Source {
    const statement = { ...fact, words: this.text.slice(from.at, to.end), at: from.at };
    this.statements.push(statement);
    return statement;
  }

  private take(token: Token, next?: Token): void {
    const { term } = token;
    if (this.modifies(token, next)) this.wait(token, next);
    else if (term.type === 'joint') this.join(term.joint, token, next);
    else if (term.type === 'idiom') for (const fact of parse(term.phrase)) this.say(fact, token);
    else if (term.type === 'mark') this.say({ type: 'mark', mark: term.mark, wanted: !this.endDenial() }, token);
    else if (term.type === 'who') this.nameWho(token, term, next);
    else if (term.type === 'part') this.namePart(token, term.part);
    else if (term.type === 'garment') this.nameGarment(token, term.garment);
    else if (term.type === 'detail') this.nameDetail(token, term.look);
    else this.nameOutfit(token);
  }

  /** A noun modifies too, in "cat ears" and "a fur coat". */
  private modifies({ term, phrase }: Token, next?: Token): boolean {
    if (['color', 'finish', 'traits', 'qualifier', 'intensifier', 'unknown'].includes(term.type)) return true;
    if (next?.term.type === 'part') return qualifierOf(next.term.part, phrase) !== undefined;
    return phrase === 'fur' && next?.term.type === 'garment';
  }

  private wait(token: Token, next?: Token): void {
    const { term, phrase } = token;
    const strength = this.intensifier;
    const modifier = { ...token, at: strength?.at ?? token.at, factor: strength?.factor ?? 1 };
    this.intensifier = undefined;
    if (term.type === 'intensifier' && next && this.modifies(next))
      this.intensifier = { ...modifier, factor: modifier.factor * term.factor };
    else if (term.type === 'traits' && /^(s?he|his|her|him)$/.test(phrase)) {
      this.join('article', token, next);
      this.say({ type: 'traits', traits: term.traits }, token);
    } else this.waiting.push(modifier);
  }

  private join(joint: Joint, token: Token, next?: Token): void {
    if (joint === 'skip') return;
    if (joint === 'article' && this.denial) return;
    // "A long, white beard" and "red and gold robes" go on to their noun.
    const listGoesOn = joint === 'and' && next && this.modifies(next) && this.waiting.at(-1)?.term.type !== 'unknown';
    const { wasDenied } = this;
    if (!listGoesOn || this.denial) this.settle();
    const listIsDenied =
      joint === 'or' || (token.phrase === 'and' && next && next.term.type !== 'joint' && !this.modifies(next));
    this.denial = joint === 'no' ? token : listIsDenied ? wasDenied : undefined;
    this.wasDenied = undefined;
    if (joint === 'as' || (joint === 'is' && token.phrase === 'is')) this.naming = true;
    else if (joint === 'in' || joint === 'with') this.naming = false;
    else if (this.subject && joint !== 'no' && this.lead !== 'as' && this.lead !== 'is')
      this.naming = joint !== 'article' && joint !== 'is' && token.phrase !== 'and' && this.naming;
    if (!['article', 'and', 'or', 'no'].includes(joint)) this.lead = joint;
  }

  private endDenial(): Token | undefined {
    [this.wasDenied, this.denial] = [this.denial, undefined];
    return this.wasDenied;
  }

  private takeWaiting(): Modifier[] {
    return this.waiting.splice(0);
  }

  /** A word that its noun did not take is said of the character if a comma parts them, or if no one is named yet. */
  private leaveOver(modifier: Modifier, noun?: Token): void {
    const traits = traitsOf(modifier);
    const isApart = !noun || /,|\band\b/i.test(this.text.slice(modifier.end, noun.at));
    this.say(traits && (this.naming || isApart) ? { type: 'traits', traits } : UNUSED, modifier);
  }

  private bindEach(
    modifiers: Modifier[],
    noun: Token | undefined,
    factOf: (modifier: Modifier, order: number) => Fact | undefined,
  ): void {
    let order = 0;
    for (const modifier of modifiers) {
      const fact = factOf(modifier, order);
      if (fact) this.say(fact, modifier);
      else this.leaveOver(modifier, noun);
      if (fact && isColor(modifier) && !(fact.type === 'traits' && this.isAside(fact))) order++;
    }
  }

  /** In "a blonde, red knight" the red is still the first colour of the clothes. */
  private isAside({ traits }: Extract<Fact, { type: 'traits' }>): boolean {
    return !!this.last && 'who' in this.last && (this.last.who.group === 'role' || traits.hairColor !== undefined);
  }

  private bindPart(part: Part, modifiers: Modifier[], noun?: Token): void {
    this.bindEach(modifiers, noun, (modifier, order) => {
      const traits = onPart(part, modifier, order);
      return traits && { type: 'traits', traits };
    });
  }

  private bindLook(look: Look, usual: Look, modifiers: Modifier[], noun?: Token): Modifier[] {
    const taken = modifiers.filter((modifier) => addToLook(look, usual, modifier));
    for (const modifier of modifiers) if (!taken.includes(modifier)) this.leaveOver(modifier, noun);
    return taken;
  }

  private bindOutfit(modifiers: Modifier[], noun?: Token): void {
    const [look, usual]: Look[] = [{}, {}];
    const taken = this.bindLook(look, usual, modifiers, noun);
    if (taken.length) this.say({ type: 'outfit', look: { ...usual, ...look } }, taken[0], noun ?? taken.at(-1));
  }

  /** Gives up what waits, with the noun that it was said of. */
  private refuse(noun: Token): void {
    this.say(UNUSED, this.denial ?? this.waiting[0] ?? noun, noun);
    this.takeWaiting();
    this.endDenial();
  }

  private nameWho(token: Token, { who, traits }: Extract<Token['term'], { type: 'who' }>, next?: Token): void {
    if (who.group === 'role' && next?.term.type === 'garment') {
      if (wears(who.preset, next.term.garment)) this.borrowed = who;
      else this.say(UNUSED, token);
      return;
    }
    const isCostume = next?.term.type === 'outfit' && who.group !== 'person';
    if (this.denial || (this.subject && !this.naming && !isCostume)) {
      this.refuse(token);
      return;
    }
    [this.subject, this.last, this.naming] = [who, { who }, true];
    if (this.lead === 'as' || this.lead === 'is') this.lead = 'stop';
    this.bindEach(this.takeWaiting(), token, (modifier, order) => onWho(who.group, modifier, order));
    this.say({ type: 'who', who }, token);
    if (traits) this.say({ type: 'traits', traits }, token);
  }

  private namePart(token: Token, part: Part): void {
    if (this.denial) {
      if (!part.absent || this.waiting.length) this.refuse(token);
      else this.say({ type: 'traits', traits: part.absent }, this.endDenial() ?? token, token);
      return;
    }
    const [modifiers, before] = [this.takeWaiting(), this.statements.length];
    this.last = { part };
    this.bindPart(part, modifiers, token);
    const said = this.statements.slice(before).filter((statement) => statement.type === 'traits');
    const own = said.filter(({ at }) => modifiers.some((modifier) => modifier.at === at && onPart(part, modifier, 0)));
    for (const statement of own) statement.words = this.text.slice(statement.at, token.end);
    const isSaid = (key: string): boolean => own.some(({ traits }) => key in traits);
    if (part.bare && !Object.keys(part.bare).some(isSaid)) this.say({ type: 'traits', traits: part.bare }, token);
  }

  private nameGarment(token: Token, garment: Garment): void {
    const [modifiers, denial, borrowed] = [this.takeWaiting(), this.endDenial(), this.borrowed];
    this.borrowed = undefined;
    if (denial) {
      this.say(
        { type: 'remove', kinds: [...(garment.among ?? [garment.kind]), ...(garment.also ?? [])] },
        denial,
        token,
      );
      return;
    }
    const [look, usual]: Look[] = [{}, { ...garment.usual }];
    const taken = this.bindLook(look, usual, modifiers, token);
    this.last = {
      wear: this.say({ type: 'wear', garment: { ...garment, usual }, look, borrowed }, taken[0] ?? token, token),
    };
  }

  private nameDetail(token: Token, detail: Look): void {
    if (this.denial) {
      this.refuse(token);
      return;
    }
    const modifiers = this.takeWaiting();
    const color = modifiers.find(isColor);
    for (const modifier of modifiers) if (modifier !== color) this.leaveOver(modifier, token);
    const trim = color?.term.type === 'color' ? color.term.name : undefined;
    const look = { ...detail, ...(trim && { trim }) };
    const markings = this.subject && this.subject.group !== 'role' && this.subject.group !== 'person' && onSkin(detail);
    if (this.last && 'wear' in this.last) Object.assign(this.last.wear.look, look);
    else if (markings)
      this.say({ type: 'traits', traits: { ...markings, ...(trim && { second: trim }) } }, color ?? token, token);
    else this.say({ type: 'outfit', look }, color ?? token, token);
  }

  private nameOutfit(token: Token): void {
    const denial = this.endDenial();
    if (denial) this.say({ type: 'remove', kinds: [...TOPS, ...BOTTOMS, ...SHOES] }, denial, token);
    else this.bindOutfit(this.takeWaiting(), token);
  }

  /** Places the words that no noun followed. */
  private settle(): void {
    const end = this.waiting.at(-1);
    if (!end) return;
    if (this.denial) {
      this.refuse(end);
      return;
    }
    const [modifiers, { last, lead }] = [this.takeWaiting(), this];
    if (end.term.type === 'unknown') {
      // They were said of something that we do not know: of the character itself, if it has no other name yet.
      const isSubject = this.naming && !this.subject;
      for (const modifier of modifiers)
        if (isSubject) this.leaveOver(modifier, end);
        else if (this.naming || /,|\band\b/i.test(this.text.slice(modifier.end, end.at))) this.leaveOver(modifier);
        else this.say(UNUSED, modifier);
      if (this.subject) this.naming = false;
    } else if (lead === 'in') this.bindOutfit(modifiers);
    else if (lead === 'is' && last && 'part' in last) this.bindPart(last.part, modifiers);
    else if (lead === 'is' && last && 'wear' in last)
      this.bindLook(last.wear.look, last.wear.garment.usual ?? {}, modifiers);
    else
      this.bindEach(modifiers, undefined, (modifier, order) => onWho(this.subject?.group ?? 'person', modifier, order));
  }
}

/** All that the words say, with an `unused` statement for each that says nothing. */
export function parse(text: string): Statement[] {
  return new Reader(text).read();
}

/**
 * Reads a role's or a species' phrase, whose commas part whole clauses. Of `blue|dark-red`, and of whole clauses parted
 * by ` / `, the turn picks one, counting round and round. So lists of the same length go together.
 */
export function parsePreset(preset: string, turn: number): Statement[] {
  const pick = (choices: string[]): string => choices[turn % choices.length];
  return preset
    .split(',')
    .map((clause) => pick(clause.split('/')).replace(/\S*\|\S*/g, (list) => pick(list.split('|'))))
    .flatMap((clause) => parse(clause.replace(/\s+/g, ' ')));
}
