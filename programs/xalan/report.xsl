<?xml version="1.0"?>
<!-- Turns a catalogue into a page. The parameter `parts` picks among list, index and prices. -->
<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:output method="html" encoding="UTF-8"/>
  <xsl:param name="parts" select="'list index prices'"/>
  <xsl:key name="by-genre" match="book" use="@genre"/>
  <xsl:key name="by-author" match="book" use="author"/>
  <xsl:key name="by-id" match="book" use="@id"/>

  <xsl:template match="/catalogue">
    <html><body>
      <xsl:for-each select="book[generate-id() = generate-id(key('by-genre', @genre)[1])]">
        <xsl:variable name="books" select="key('by-genre', @genre)"/>
        <h1><xsl:value-of select="@genre"/></h1>
        <xsl:if test="contains($parts, 'list')">
          <xsl:apply-templates select="$books"><xsl:sort select="title"/></xsl:apply-templates>
        </xsl:if>
        <xsl:if test="contains($parts, 'index')">
          <xsl:apply-templates select="$books/summary/p/em" mode="index"/>
        </xsl:if>
        <xsl:if test="contains($parts, 'prices')">
          <table>
            <xsl:apply-templates select="$books" mode="prices">
              <xsl:sort select="price" data-type="number" order="descending"/>
            </xsl:apply-templates>
          </table>
        </xsl:if>
      </xsl:for-each>
    </body></html>
  </xsl:template>

  <xsl:template match="book">
    <h2 id="{@id}"><xsl:value-of select="concat(title, ', by ', author)"/></h2>
    <xsl:copy-of select="summary/p"/>
    <xsl:for-each select="cites">
      <a href="#{@book}"><xsl:value-of select="key('by-id', @book)/title"/></a>
    </xsl:for-each>
  </xsl:template>

  <xsl:template match="em" mode="index">
    <dt><xsl:value-of select="translate(., 'aeiou ', 'AEIOU-')"/></dt>
    <dd><xsl:value-of select="substring(normalize-space(substring-after(.., .)), 1, 30)"/></dd>
  </xsl:template>

  <xsl:template match="book" mode="prices">
    <xsl:variable name="others" select="key('by-author', author)"/>
    <tr>
      <td><xsl:value-of select="count($others[@year &lt; current()/@year])"/></td>
      <td><xsl:value-of select="round(100 * price * count($others) div sum($others/price))"/></td>
    </tr>
  </xsl:template>
</xsl:stylesheet>
